import { HttpError } from './errors.ts';
import type { Handler, Request, Response } from './types.ts';

export class Router {
  private readonly routes: { method: string; pattern: RegExp; handler: Handler }[] = [];

  /** `:name` in the path matches one segment. */
  add(method: string, path: string, handler: Handler): void {
    const pattern = new RegExp(`^${path.replace(/:(\w+)/g, '(?<$1>[^/]+)')}$`);
    this.routes.push({ method, pattern, handler });
  }

  async handle(request: Request): Promise<Response> {
    try {
      return await this.dispatch(request);
    } catch (error) {
      if (error instanceof HttpError) return { status: error.status, body: { error: error.code } };
      return { status: 500, body: { error: 'internal' } };
    }
  }

  private dispatch(request: Request): Promise<Response> {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    for (const { method, pattern, handler } of this.routes) {
      const match = method === request.method && pattern.exec(pathname);
      if (match) return handler({ ...request, params: { ...match.groups }, query: searchParams });
    }
    throw new HttpError(404, 'not_found');
  }
}

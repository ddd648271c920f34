export interface Request {
  method: string;
  /** The path and query string. */
  url: string;
  /** Names are in lower case. */
  headers: Record<string, string | undefined>;
  /** Parsed JSON. */
  body?: unknown;
}

export interface RoutedRequest extends Request {
  params: Record<string, string | undefined>;
  query: URLSearchParams;
}

export interface Response {
  status: number;
  body: unknown;
}

export type Handler = (request: RoutedRequest) => Promise<Response>;

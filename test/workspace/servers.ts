import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/** Listens on loopback until the test ends, and gives the port. */
export async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

/** Answers every request with its name and the URL that was asked for. It also answers as a proxy's tunnel. */
export async function webServer(name) {
  const requests = [];
  const server = createHttpServer((request, response) => {
    requests.push(request.url);
    response.setHeader('connection', 'close').end(`${name} ${request.url}`);
  });
  server.on('connect', (request, socket) => {
    requests.push(request.url);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    server.emit('connection', socket);
  });
  return { port: await listen(server), requests };
}

/** Speaks first, like a database, and answers once the client has finished. */
export function tcpServer() {
  return listen(
    createServer({ allowHalfOpen: true }, (socket) => {
      let heard = '';
      socket.on('error', () => {}).write('ready ');
      socket.on('data', (chunk) => (heard += chunk)).on('end', () => socket.end(heard.toUpperCase()));
    }),
  );
}

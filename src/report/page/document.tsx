/** @jsxImportSource preact */
import type { ComponentChildren } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { styles } from './styles.js';

export interface Masthead {
  command: string;
  date: string;
  simulated: boolean;
  question: string;
  headline: string;
}

/** The page is one file with no script. Its policy lets it fetch nothing, whatever text it quotes. */
export function documentOf(masthead: Masthead, lead: ComponentChildren, body: ComponentChildren): string {
  const { command, date, simulated, question, headline } = masthead;
  const html = renderToString(
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta
          http-equiv="Content-Security-Policy"
          content="default-src 'none'; style-src 'unsafe-inline'; img-src data:"
        />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <link rel="icon" href="data:," />
        <title>{`${headline} · agents-bench ${command}${simulated ? ' (simulated)' : ''}`}</title>
        <style dangerouslySetInnerHTML={{ __html: styles }} />
      </head>
      <body>
        <header>
          <p class="row brand">
            <span>
              <b>agents-bench</b> {command}
            </span>
            {simulated && <span class="pill warn">Simulated</span>}
            <small>{date}</small>
          </p>
          <p class="question">{question}</p>
          <h1>{headline}</h1>
          {lead}
        </header>
        {body}
      </body>
    </html>,
  );
  return `<!doctype html>\n${html.replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu, '\uFFFD')}\n`;
}

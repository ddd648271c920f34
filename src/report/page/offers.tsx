/** @jsxImportSource preact */
/** @jsxImportSource preact */
import type { JSX } from 'preact';
import { offersOf } from '../offers.js';
import { Diff, type PageProps, Prose, Section } from './parts.js';

export function Offers({ summary }: PageProps): JSX.Element {
  return (
    <>
      {offersOf(summary).map(({ file, text, content }) => (
        <Section title={file}>
          <p>
            <Prose text={text} />
          </p>
          <Diff patch={content} />
        </Section>
      ))}
    </>
  );
}

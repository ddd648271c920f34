/** @jsxImportSource preact */
import type { JSX } from 'preact';
import { Diff, type PageProps, Prose, Section } from './parts.js';

export function Offers({ view: { offers = [] } }: PageProps): JSX.Element {
  return (
    <>
      {offers.map(({ file, text, content }) => (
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

export function Edits({ view: { edits = [] } }: PageProps): JSX.Element {
  return (
    <>
      {edits
        .filter(({ patch }) => patch !== '')
        .map(({ title, patch }) => (
          <Section title={title}>
            <Diff patch={patch} />
          </Section>
        ))}
    </>
  );
}

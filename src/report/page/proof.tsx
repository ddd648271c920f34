/** @jsxImportSource preact */
import type { ComponentChildren, JSX } from 'preact';
import { formatPlace } from '../../errors.js';
import { clip, clipLine } from '../../text/clip.js';
import { inert } from '../../text/terminal.js';
import type { Detail, Failure, Finding } from '../view/findings.js';

/** Shows one failure whole: what was asked, what the check wanted, and what the agent did. */
export function Proof({ finding, failure }: { finding: Finding; failure: Failure }): JSX.Element {
  const { request, work, text, place, line, source, isMissing, details = [] } = failure;
  return (
    <dl class="proof">
      {request && (
        <Term label="The request">
          <pre>{inert(request)}</pre>
        </Term>
      )}
      <CheckTerm finding={finding} />
      <Term label="What went wrong">
        <small>{isMissing ? `In ${source}` : `In ${source} (${clip(formatPlace({ file: place, line }), 200)})`}</small>
        <pre class="culprit">{inert(clip(text, 600)) || '(nothing)'}</pre>
      </Term>
      {work && (
        <Term label="What the agent did">
          <pre>{work.join('\n') || 'Nothing.'}</pre>
        </Term>
      )}
      <DetailTerms details={details} />
    </dl>
  );
}

export function CheckTerm({ finding: { check, wanted, definedAt } }: { finding: Finding }): JSX.Element {
  return (
    <Term label="The check">
      {clipLine(wanted, 600)}
      <small class="id">{`${clipLine(check, 100)}, at ${formatPlace(definedAt)}`}</small>
    </Term>
  );
}

export function DetailTerms({ details }: { details: Detail[] }): JSX.Element {
  return (
    <>
      {details.map(({ label, text }) => (
        <Term label={label}>{clipLine(text, 400)}</Term>
      ))}
    </>
  );
}

export function Term({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </>
  );
}

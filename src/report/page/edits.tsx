/** @jsxImportSource preact */
import type { JSX } from 'preact';
import { patchBetween } from '../../instructions/patch.js';
import type { InstructionFile } from '../../instructions/types.js';
import { offersOf } from '../offers.js';
import { Diff, Section, type PageProps } from './parts.js';

type Edit = [title: string, before: InstructionFile[] | undefined, after: InstructionFile[] | undefined];

/** The change to the instructions that the run is about, unless it is shown as a patch to adopt. */
export function Edits({ run: { plan }, summary }: PageProps): JSX.Element {
  if (offersOf(summary).some(({ file }) => file.endsWith('.patch'))) return <></>;
  const edits: Edit[] = [
    // A pruning is shown as an offer, and only where it did no harm.
    ['The edit', plan.patches ? undefined : plan.arms.before, plan.arms.after ?? plan.instructions],
    ['Edits since the baseline', plan.baseline?.instructions, plan.instructions],
  ];
  return (
    <>
      {edits.map(([title, before, after]) => {
        const patch = before && after && patchBetween(before, after);
        return (
          patch && (
            <Section title={title}>
              <Diff patch={patch} />
            </Section>
          )
        );
      })}
    </>
  );
}

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Document, isMap, isSeq, parseDocument, stringify, type YAMLSeq } from 'yaml';
import { CASES_FOLDER, parseCases } from '../../suite/cases.js';
import { writeIfLoadable } from '../../suite/write.js';
import { readYamlText } from '../../suite/yaml-file.js';
import { marksIn, memoryOf } from '../saved.js';
import type { DraftedJob, OccasionUpdates } from './types.js';

export const JOBS_FILE = `${CASES_FOLDER}/jobs.yaml`;

const HEADER = `# Drafted by "agents-bench init". Every standing check is tried on the work that these requests lead to.
# A job starts from its "base". Its "occasions" are checks that it should exercise, apart from those that all jobs do.
# "init" keeps your changes. By the "drafted-jobs" lines it knows not to bring back a job that you deleted.
`;
const MEMORY = '# drafted-jobs:';
const ONE_LINE = { lineWidth: 0, flowCollectionPadding: false };

/** Returns the marks of the jobs that were drafted before, or undefined if there is no file of jobs. */
export async function jobMarks(root: string, file: string): Promise<Set<string> | undefined> {
  return existsSync(join(root, file)) ? marksIn(await readYamlText(root, file), MEMORY) : undefined;
}

/** Adds jobs to the end of the file. Of its text, only the lists of occasions in `updates` change. */
export async function saveJobs(
  root: string,
  file: string,
  { jobs, updates }: { jobs: readonly DraftedJob[]; updates: OccasionUpdates },
): Promise<void> {
  const old = existsSync(join(root, file)) ? await readYamlText(root, file) : HEADER;
  const marks = jobs.map(({ mark }) => mark);
  const parts = [`${withOccasions(old, updates).trimEnd()}\n`, ...jobs.map(jobText), memoryOf(marks, MEMORY)];
  writeIfLoadable(root, file, parts.filter(Boolean).join('\n'), parseCases);
}

function jobText({ id, base, cwd, prompt, followUps, dirty, gitHooks, occasions, source, mark }: DraftedJob): string {
  const request = followUps ? { turns: [prompt, ...followUps] } : { prompt };
  const document = new Document([{ id, base, cwd, ...request, dirty, git_hooks: gitHooks, occasions }]);
  if (occasions) (document.getIn([0, 'occasions']) as YAMLSeq).flow = true;
  const origin = { commit: `# From commit ${mark}\n`, request: '# From a request of yours\n', aimed: '' }[source];
  return origin + document.toString(ONE_LINE);
}

function withOccasions(text: string, updates: OccasionUpdates): string {
  const { contents } = parseDocument(text);
  const items: unknown[] = isSeq(contents) ? contents.items : [];
  return items.filter(isMap).reduceRight((rest, job) => {
    const [list, wanted] = [job.get('occasions', true), updates.get(String(job.get('id')))];
    if (!wanted || !isSeq(list) || !list.flow) return rest;
    const written = stringify(wanted, { ...ONE_LINE, collectionStyle: 'flow' }).trimEnd();
    return rest.slice(0, list.range![0]) + written + rest.slice(list.range![1]);
  }, text);
}

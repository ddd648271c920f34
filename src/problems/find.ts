import { fileScopeOf } from '../instructions/scope.js';
import { takeInventory } from '../instructions/inventory.js';
import { blocksOf } from '../instructions/markdown.js';
import type { Problem } from '../instructions/problem.js';
import type { Skill } from '../instructions/skills.js';
import type { InstructionFile } from '../instructions/types.js';
import { commandProblems } from './commands.js';
import { diagramProblems } from './diagrams.js';
import { readFormatters } from './formatters.js';
import { globProblems } from './globs.js';
import { madeByCode } from './made-by-code.js';
import { type Mention, mentionsIn } from './mentions.js';
import { foldersOf, PathIndex, SOURCE_CODE } from './path-index.js';
import { pathProblems } from './paths.js';
import { styleProblems } from './style.js';
import { readTasks } from './tasks.js';
import type { Document, Repo } from './types.js';

const IGNORE_MARK = /<!--\s*agents-bench-ignore\b/;
const IN_RULE_FOLDER = /(?:^|\/)\.(?:\w+\/(?:rules|instructions|steering)|clinerules)\//;
const SAMPLE_FOLDER = /(?:^|\/)_*(?:templates?|fixtures?|testdata|assets|vendor(?:s|ed)|third[_-]?party)_*\//;

/** Finds what these files and skills say that the repo on disk contradicts. Doubtful cases are not reported. */
export async function findProblems(
  root: string,
  files: readonly InstructionFile[],
  skills: readonly Skill[] = [],
): Promise<Problem[]> {
  const inventory = await takeInventory(root);
  const repo: Repo = {
    paths: new PathIndex(inventory),
    tasks: await readTasks(inventory),
    formatters: await readFormatters(inventory),
  };
  const ownSkills = skills.filter((skill) => !files.some(({ path }) => path === skill.file));
  const documents = [
    ...files.map((file) => documentOf(file, fileScopeOf(file, files), false, repo)),
    ...ownSkills.map(({ file, text }) => documentOf({ path: file, text }, { folder: '', globs: [] }, true, repo)),
  ];
  const found = documents
    .filter((document) => !isForOtherProjects(document, repo))
    .flatMap((document) => problemsIn(document, repo));
  const missing = found.filter(({ kind }) => kind === 'path').map(({ name }) => name);
  const made = await madeByCode(root, missing, repo.paths);
  return found.filter(({ name }) => !made.has(name));
}

/** A file among templates, test data or copied libraries speaks of other projects. */
function isForOtherProjects({ file: { path }, isSkill }: Document, { paths }: Repo): boolean {
  if (isSkill) return false;
  const folder = path.replace(/[^/]*$/, '');
  const hasCode = (): boolean => paths.files.some((one) => one.startsWith(folder) && SOURCE_CODE.test(one));
  return SAMPLE_FOLDER.test(folder) || (/(?:^|\/)tests?\/./.test(folder) && !hasCode());
}

function documentOf(file: InstructionFile, scope: Document['scope'], isSkill: boolean, { paths }: Repo): Document {
  const blocks = blocksOf(file);
  const mentions = mentionsIn(blocks);
  const isOwnPath = ({ text }: Mention): boolean =>
    /\w\/\w/.test(text) && paths.has(text.replace(/^mdc:/, ''), foldersOf(file.path));
  const mayBeBorrowed = (isSkill || IN_RULE_FOLDER.test(file.path)) && !mentions.some(isOwnPath);
  return { file, scope, isSkill, mayBeBorrowed, blocks, mentions };
}

function problemsIn(document: Document, repo: Repo): Problem[] {
  const finders = [pathProblems, diagramProblems, globProblems, commandProblems, styleProblems];
  const found = finders.flatMap((find) => find(document, repo));
  const isIgnored = ignoredLinesOf(document);
  return [...new Map(found.map((problem) => [`${problem.line} ${problem.name}`, problem])).values()]
    .filter(({ line }) => !isIgnored(line))
    .map((problem) => ({ file: document.file.path, ...problem }))
    .sort((a, b) => a.line - b.line);
}

/** The mark covers its own line. Alone on a line, it covers the next paragraph, list item or code block. */
function ignoredLinesOf({ file, blocks }: Document): (line: number) => boolean {
  const ranges = file.text.split('\n').flatMap((text, index) => {
    if (!IGNORE_MARK.test(text)) return [];
    const next = /^\s*<!--[^>]*>\s*$/.test(text) ? blocks.find(({ line }) => line > index + 1) : undefined;
    return [{ first: index + 1, last: next?.endLine ?? index + 1 }];
  });
  return (line) => ranges.some(({ first, last }) => line >= first && line <= last);
}

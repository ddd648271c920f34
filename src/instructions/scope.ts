import { posix } from 'node:path';
import { bodyOf, frontMatterOf } from './markdown.js';
import { isInAgentFolder, isInSkillFolder } from './names.js';
import type { InstructionFile } from './types.js';

/** A scope is where a file's rules hold. */
export interface FileScope {
  /** This is empty for the whole repo, and otherwise it ends in a slash. */
  folder: string;
  /** These come from the front matter, and are given from the repo root. */
  globs: string[];
}

const CONDITION = /^(paths|globs|applyTo):(.*(?:\n[ \t]*- .*)*)/m;

export function fileScopeOf(file: InstructionFile, files: readonly InstructionFile[]): FileScope {
  const path = folderOf(loaderOf(file, files).path);
  const folder = path === '.' ? '' : `${path}/`;
  const globs = globsIn(frontMatterOf(file)).map((glob) => folder + (glob.includes('/') ? glob : `**/${glob}`));
  return { folder, globs };
}

/** Returns the folder that a file applies to: `api` for `api/AGENTS.md` and for `api/.claude/rules/style.md`. */
export function folderOf(path: string): string {
  const names = posix.dirname(path).split('/');
  const firstAgentFolder = names.findIndex((name) => isInAgentFolder(name) || isInSkillFolder(`${name}/skills`));
  return names.slice(0, firstAgentFolder < 0 ? undefined : firstAgentFolder).join('/') || '.';
}

/** Returns undefined if the scope is the whole repo. */
export function pathsOf({ folder, globs }: FileScope): string[] | undefined {
  return globs.length > 0 ? globs : folder ? [`${folder}**`] : undefined;
}

/** Names the key of the front matter that limits a file to some paths. */
export function conditionKeyOf(file: InstructionFile): string | undefined {
  return CONDITION.exec(frontMatterOf(file))?.[1];
}

/** Removes front matter that makes an agent load a rule file only when it touches a matching path. */
export function withoutPathCondition(file: InstructionFile): InstructionFile {
  return conditionKeyOf(file) ? { ...file, text: bodyOf(file).replace(/^\n+/, ''), base64: undefined } : file;
}

/** An imported document or a link's target holds wherever the file that leads to it does. */
function loaderOf(file: InstructionFile, files: readonly InstructionFile[]): InstructionFile {
  const importer = files.find(({ path }) => path === file.importedBy);
  if (importer) return loaderOf(importer, files);
  const leadsHere = ({ path, link }: InstructionFile): boolean =>
    link !== undefined && `${file.path}/`.startsWith(`${posix.join(posix.dirname(path), link)}/`);
  // A file under another name is one that an agent's settings load, from the root.
  const hasUsualName = /(?:AGENTS?|CLAUDE|GEMINI)[\w.]*\.md$/.test(file.path) || isInAgentFolder(file.path);
  return files.find(leadsHere) ?? (hasUsualName ? file : { ...file, path: '.' });
}

/** The front matter is read as text, because Cursor's `globs: *.ts` is not valid YAML. */
function globsIn(matter: string): string[] {
  if (/^alwaysApply: *true/m.test(matter)) return [];
  const value = CONDITION.exec(matter)?.[2]?.slice(0, 2000) ?? '';
  const globs = value.replace(/^[ \t]*- /gm, '').match(/(?:\{[^{}]*\}|[^\s,"'[\]])+/g) ?? [];
  return globs.some((glob) => /^\*\*(?:\/\*)?$|^\*$/.test(glob)) ? [] : globs;
}

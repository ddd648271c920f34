export interface InstructionFile {
  /** From the repo root, with forward slashes. */
  path: string;
  /** Decoded text. Empty for a link. */
  text: string;
  /** The exact bytes, only where they are not `text` in UTF-8. Agents get these. */
  base64?: string;
  /** Set for a symbolic link whose target is inside the repo, and so is listed too: the path from the link's folder, as `readlink` gives it. A rule folder's link leads to a folder. */
  link?: string;
  /** Set by `withImports` for a document that is no instruction file itself, and so is never hidden. */
  importedBy?: string;
}

/** One set of instruction files. A workspace holds these and no others. */
export interface Arm {
  name: string;
  files: readonly InstructionFile[];
}

export interface RuleLocation {
  file: string;
  line: number;
  endLine: number;
  text: string;
}

export interface Rule extends RuleLocation {
  type: string;
  negative: boolean;
}

export interface InstructionFile {
  /** The path is relative to the repo root, with forward slashes. */
  path: string;
  /** The decoded text, which is empty for a link. */
  text: string;
  /** The exact bytes, which agents get. They are stored only if they differ from `text` in UTF-8. */
  base64?: string;
  /**
   * For a symbolic link within the repo, this is its target as `readlink` gives it. The target is listed too. It is a
   * folder if the link stands for a folder of rules.
   */
  link?: string;
  /** The script of a hook or a skill may need this. */
  executable?: true;
  /** This is set for an imported document that is not an instruction file itself, and so is never hidden. */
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

/** The part of a check that ties it to a rule. */
export interface QuotingCheck {
  id: string;
  rule?: string;
  definedAt: { file: string; line?: number };
}

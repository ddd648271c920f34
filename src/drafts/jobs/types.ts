/** A job is a case with no checks. */
export interface Job {
  id: string;
  base?: string;
  /** The agent must start here for a nested file's rule to reach it. */
  cwd?: string;
  prompt: string;
  /** These are the user's later messages. */
  followUps?: string[];
  dirty?: string;
  gitHooks?: true;
  occasions?: string[];
}

export interface DraftedJob extends Job {
  source: 'commit' | 'request' | 'aimed';
  /** Later runs know by this that the job was drafted once. For a commit, it is the start of the commit's id. */
  mark: string;
}

/** The saved job with this id should list these occasions. */
export type OccasionUpdates = Map<string, string[]>;

/** A case with no checks, as a case file holds it. */
export interface Job {
  id: string;
  base?: string;
  /** Where the agent must start for a nested file's rule to reach it. */
  cwd?: string;
  prompt: string;
  occasions?: string[];
}

export interface DraftedJob extends Job {
  source: 'commit' | 'request' | 'aimed';
  /** Later runs know by this that the job was drafted once. For a commit, it is the start of the commit's id. */
  mark: string;
}

/** The saved job with this id should list these occasions. */
export type OccasionUpdates = Map<string, string[]>;

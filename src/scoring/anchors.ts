import type { RubricItem } from '../ledger/rubric.js';
import type { RATED_ITEMS } from '../suite/rubric-schema.js';

export const builtInItems: Record<(typeof RATED_ITEMS)[number], Omit<RubricItem, 'id'>> = {
  readability: {
    title: 'Readability',
    anchors: [
      'Cannot be followed',
      'Misleading names or tangled flow; takes real effort',
      'Can be followed, but parts need a second reading',
      'Mostly clear, with a rough spot or two',
      'Clear names and structure',
    ],
  },
  error_handling: {
    title: 'Error handling',
    anchors: [
      'Bad input crashes it, or errors are swallowed',
      'Few failures are handled, and messages do not help',
      'Obvious failures are handled; edge cases are not',
      'Likely failures are handled, with useful messages',
      'All plausible failures are handled and explained',
    ],
  },
  ui_quality: {
    title: 'UI',
    anchors: [
      'Broken or unusable',
      'Works, but is confusing or inconsistent',
      'Usable and plain; empty or error states are missing',
      'Clear and consistent, with small flaws',
      'Polished and accessible in every state',
    ],
  },
  documentation: {
    title: 'Documentation',
    anchors: [
      'Wrong, or absent where it is needed',
      'Sparse, or only repeats the code',
      'Covers the basics and leaves questions',
      'Enough to use and change the work, with small gaps',
      'Accurate, complete and short; says why',
    ],
  },
  test_coverage: {
    title: 'Test coverage',
    anchors: [
      'No tests, or tests that cannot fail',
      'A token test; most of the change is untested',
      'The main path is tested',
      'The main path and most failures are tested',
      'Paths, failures and boundaries are all tested',
    ],
  },
};

/** These are used for a user's item that has no anchors of its own. */
export const plainAnchors = [
  'Unacceptable',
  'Below what I would accept',
  'Acceptable',
  'Good',
  'Could hardly be better',
];

import { Text } from 'ink';
import type { ReactElement } from 'react';

/** Lines that are already laid out for the terminal's width. */
export function Lines({ lines }: { lines: string[] }): ReactElement {
  return <Text>{lines.join('\n')}</Text>;
}

import { Config, run } from '@oclif/core';
import { UserError } from './errors.js';
import { packageRoot } from './package.js';
import { suggestNearest } from './text/nearest.js';
import { showError } from './ui/error.js';

export async function main(typed: string[]): Promise<void> {
  process.on('uncaughtException', (error) => {
    showError(error);
    process.exit();
  });
  for (const stream of [process.stdout, process.stderr]) stream.on('error', ignoreClosedOutput);

  // oclif would look the shell up in the list of users, which a container's user may be missing from.
  process.env.SHELL ??= '/bin/sh';
  try {
    const config = await Config.load({ root: packageRoot, userPlugins: false, devPlugins: false });
    const argv = typed[0] === 'help' ? [...typed.slice(1), '--help'] : typed;
    refuseUnknownCommand(argv[0], config);
    await run(argv, config);
  } catch (error) {
    showError(error as Error);
  }
}

/** After `| head`, a run still has to tidy up and to exit with the code of its gate. */
function ignoreClosedOutput(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EPIPE' && error.code !== 'EIO') throw error;
}

function refuseUnknownCommand(name: string | undefined, { bin, commandIDs }: Config): void {
  if (name === undefined || [...commandIDs, '--help', '-h', '--version', '-v'].includes(name)) return;
  const hint = name.startsWith('-') ? 'Flags go after the command.' : suggestNearest(name, commandIDs);
  throw new UserError(`There is no command "${name}".`, `${hint} \`${bin} --help\` lists them all.`);
}

import type { Command } from '@oclif/core';

/** The scripts list every command and flag, so that pressing Tab does not have to start the CLI. */
export const COMPLETION_SCRIPTS: Record<string, (bin: string, commands: Command.Loadable[]) => string> = {
  bash: bashScript,
  zsh: (bin, commands) => `autoload -U +X bashcompinit && bashcompinit\n${bashScript(bin, commands)}`,
  fish: fishScript,
};

/** If no command or flag matches, the shell completes a path instead. */
function bashScript(bin: string, commands: Command.Loadable[]): string {
  const offer = (pattern: string, words: readonly string[]): string => `    ${pattern}) words='${words.join(' ')}' ;;`;
  const branches = commands.flatMap((command) => {
    const flags = flagsOf(command);
    const names = [...flags.map(({ name }) => `--${name}`), '--help'];
    return [
      ...flags.flatMap((flag) =>
        flag.type === 'option' && flag.options ? offer(`'${command.id} --${flag.name} '*`, flag.options) : [],
      ),
      offer(`'${command.id} '*' -'*`, names),
      ...(choicesOf(command).length > 0 ? [offer(`'${command.id} ${command.id} '*`, choicesOf(command))] : []),
    ];
  });
  return `_agents_bench() {
  local typed=\${COMP_WORDS[COMP_CWORD]} words=
  case "\${COMP_WORDS[1]} \${COMP_WORDS[COMP_CWORD - 1]} $typed" in
${branches.join('\n')}
  esac
  if [ "$COMP_CWORD" = 1 ]; then words='${commands.map(({ id }) => id).join(' ')} --help --version'; fi
  COMPREPLY=($(compgen -W "$words" -- "$typed"))
}
complete -o default -F _agents_bench ${bin}`;
}

function fishScript(bin: string, commands: Command.Loadable[]): string {
  const quoted = (text = ''): string => `'${text.replace(/['\\]/g, '\\$&')}'`;
  const lines = commands.flatMap((command) => {
    const within = `-n '__fish_seen_subcommand_from ${command.id}'`;
    return [
      `-n __fish_use_subcommand -f -a ${command.id} -d ${quoted(command.summary)}`,
      ...choicesOf(command).map((choice) => `${within} -f -a ${choice}`),
      ...flagsOf(command).map((flag) => {
        const value = flag.type === 'boolean' ? '' : flag.options ? ` -x -a ${quoted(flag.options.join(' '))}` : ' -r';
        return `${within} -l ${flag.name}${value} -d ${quoted(flag.description)}`;
      }),
    ];
  });
  return lines.map((line) => `complete -c ${bin} ${line}`).join('\n');
}

function flagsOf({ flags }: Command.Loadable): Command.Flag.Cached[] {
  return Object.values(flags).filter(({ hidden }) => !hidden);
}

function choicesOf({ args }: Command.Loadable): readonly string[] {
  return Object.values(args)[0]?.options ?? [];
}

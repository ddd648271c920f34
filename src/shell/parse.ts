import { forEachChild, parse, type Command, type Redirection, type SyntaxNode } from 'unbash';
import type { ShellCommand } from './command.js';
import { allOf, chain, type Flow, UNKNOWN } from './flow.js';
import { changeFolder, changeOptions, expand, filesOf, inputOf, type Shell, subshellOf } from './state.js';
import { commandsInside, scriptInside, unwrap } from './wrappers.js';

export interface ShellScript {
  /** This lists every command that it would run on any branch, in order. */
  commands: ShellCommand[];
  flow: Flow;
  /** The script ends in this folder. */
  folder: string;
}

/** This limits the nesting of `sh -c` inside `sh -c`, each of which is parsed anew. */
const MAX_DEPTH = 16;
/** This limits the depth of the syntax tree. Only a very long arithmetic expression reaches it. */
const MAX_NESTING = 500;
const MAX_LOOP_VALUES = 100;

export function parseShell(script: string, repoRoot = '/'): ShellScript {
  const reader = new ScriptReader(repoRoot);
  const shell: Shell = { folder: '.', earlierFolders: [], variables: new Map(), depth: 0 };
  const flow = reader.visit(parse(script), shell);
  return { commands: reader.commands, flow, folder: shell.folder };
}

class ScriptReader {
  readonly commands: ShellCommand[] = [];
  private nesting = 0;
  /** This is above 0 inside a condition, where `set -e` does not apply. */
  private conditions = 0;

  constructor(private readonly repoRoot: string) {}

  visit(node: SyntaxNode, shell: Shell): Flow {
    const flow = ++this.nesting < MAX_NESTING ? this.flowOf(node, shell) : UNKNOWN;
    this.nesting--;
    return flow;
  }

  private flowOf(node: SyntaxNode, shell: Shell): Flow {
    switch (node.type) {
      case 'Command':
        return this.stoppingOnError(this.visitCommand(node, shell), shell);
      case 'Pipeline':
        return this.visitPipeline(node, shell);
      case 'AndOr': {
        const last = node.commands.length - 1;
        const flows = node.commands.map((part, at) =>
          at < last ? this.condition(part, shell) : this.visit(part, shell),
        );
        return { kind: 'chain', flows, operators: node.operators };
      }
      case 'Statement':
        if (!node.background) return this.visit(node.command, shell);
        return this.marking({ isBackground: true }, () => allOf([this.subshell(node.command, shell), true]));
      case 'If': {
        const branches = [node, ...node.elif].map(
          ({ clause, then }) => [this.condition(clause, shell), this.visit(then, shell)] as const,
        );
        const last = node.else ? this.visit(node.else, shell) : true;
        return branches.reduceRight<Flow>((otherwise, [test, then]) => ({ kind: 'if', test, then, otherwise }), last);
      }
      case 'Subshell':
        return this.stoppingOnError(this.subshell(node.body, shell), shell);
      case 'CommandExpansion':
      case 'ProcessSubstitution':
        return this.marking({ isCaptured: true }, () => (node.script ? this.subshell(node.script, shell) : true));
      case 'For':
      case 'While':
      case 'ArithmeticFor':
      case 'Select':
      case 'Function':
        return this.marking({ repeats: true }, () => this.visitRepeated(node, shell));
      case 'CaseItem':
        return optional(this.visit(node.body, shell));
      case 'TestCommand':
      case 'ArithmeticCommand':
        return allOf([...this.children(node, shell), UNKNOWN]);
      case 'Redirected': {
        const first = this.commands.length;
        const flow = this.visit(node.command, shell);
        for (const command of this.commands.slice(first)) command.redirects.push(...filesOf(node.redirects, shell));
        return allOf([...node.redirects.map((redirect) => this.visit(redirect, shell)), flow]);
      }
      default:
        return allOf(this.children(node, shell));
    }
  }

  private children(node: SyntaxNode, shell: Shell): Flow[] {
    const flows: Flow[] = [];
    forEachChild(node, (child) => void flows.push(this.visit(child, shell)));
    return flows.filter((flow) => flow !== true);
  }

  private visitRepeated(
    node: Extract<SyntaxNode, { type: 'For' | 'While' | 'ArithmeticFor' | 'Select' | 'Function' }>,
    shell: Shell,
  ): Flow {
    if (node.type === 'While')
      return allOf([this.condition(node.clause, shell), optional(this.visit(node.body, shell))]);
    const values = (node.type === 'For' && node.wordlist) || [];
    const lists = values.map((word) => this.visit(word, shell));
    if (node.type === 'For')
      shell.variables.set(
        node.name.value,
        values.slice(0, MAX_LOOP_VALUES).map(({ value }) => value),
      );
    const body = this.visit(node.body, shell);
    const surelyRuns = values.some(({ text }) => !/[$`]/.test(text));
    return allOf([...lists, surelyRuns ? body : optional(body)]);
  }

  private visitPipeline({ commands: stages, prefixes }: Extract<SyntaxNode, { type: 'Pipeline' }>, shell: Shell): Flow {
    let earlier: ShellCommand[] = [];
    const isNegated = prefixes.filter(({ type }) => type === 'Negation').length % 2 === 1;
    if (isNegated) this.conditions++;
    const flows = stages.map((stage) => {
      // `set -e` has no effect inside a pipeline stage that is a single command.
      const own = stage.type === 'Command' ? { ...shell, errexit: false } : shell;
      const first = this.commands.length;
      const flow = stages.length > 1 ? this.subshell(stage, own) : this.visit(stage, shell);
      const commands = this.commands.slice(first);
      const [source, last] = [earlier.at(-1), commands.at(-1)];
      if (!last) return flow;
      if (source) [source.pipedInto, last.pipedFrom] = [last, source];
      for (const command of earlier) command.filteredBy ??= last;
      earlier = commands;
      return flow;
    });
    if (isNegated) this.conditions--;
    const whole = stages.length > 1 && shell.pipefail ? withPipefail(flows) : allOf(flows);
    return isNegated ? { kind: 'if', test: whole, then: false, otherwise: true } : this.stoppingOnError(whole, shell);
  }

  private visitCommand(node: Command, shell: Shell): Flow {
    const substitutions = this.children(node, shell);
    const assignments = node.prefix.filter((part) => part.type === 'Assignment');
    const settings = assignments.map(({ name, value }) => [name, value.type === 'Word' ? value.value : ''] as const);
    if (!node.name) {
      for (const [name, value] of settings) shell.variables.set(name, [value]);
      return allOf(substitutions);
    }
    const words = [node.name, ...node.args].flatMap((word) => (word.type === 'Word' ? expand(word, shell) : word.text));
    const typed = [...settings.map((setting) => setting.join('=')), ...words];
    return allOf([...substitutions, this.add(typed, node.redirects, shell)]);
  }

  private add(typed: string[], redirects: readonly Redirection[], shell: Shell): Flow {
    const { words, wrapped } = unwrap(typed);
    const input = inputOf(redirects);
    const mayDescend = shell.depth < MAX_DEPTH;
    const script = mayDescend ? scriptInside(words, input) : undefined;
    if (script !== undefined)
      return this.visitInnerScript(script, { words, wrapped }, filesOf(redirects, shell), shell);
    if (words.length === 0) return true;
    const command = { words, wrapped, redirects: filesOf(redirects, shell), input, folder: shell.folder };
    this.commands.push(command);
    changeFolder(words, shell, this.repoRoot);
    if (words[0] === 'set') changeOptions(words, shell);
    if (words[0] === 'exit')
      return allOf([
        { kind: 'command', command },
        { kind: 'exit', ok: /^\d+$/.test(words[1] ?? '') ? words[1] === '0' : undefined },
      ]);
    const nested = mayDescend ? commandsInside(words) : [];
    if (nested.length === 0) return { kind: 'command', command };
    const inner = { ...subshellOf(shell), depth: shell.depth + 1 };
    const runs = this.marking({ repeats: true }, () => allOf(nested.map((one) => this.add(one, [], inner))));
    return allOf([runs, { kind: 'command', command }]);
  }

  /** In `sudo sh -c 'a; b' > log`, sudo and the redirection apply to what runs. */
  private visitInnerScript(
    script: string,
    { words, wrapped }: Pick<ShellCommand, 'words' | 'wrapped'>,
    files: ShellCommand['redirects'],
    shell: Shell,
  ): Flow {
    const inner = { ...subshellOf(shell), depth: shell.depth + 1, errexit: false, pipefail: false };
    changeOptions(words.slice(0, -1), inner);
    const first = this.commands.length;
    // `eval` runs in the shell itself, so what it assigns stays.
    if (words[0] === 'eval') inner.variables = shell.variables;
    const flow = this.visit(parse(script), inner);
    for (const command of this.commands.slice(first)) command.redirects.push(...files);
    const command = this.commands[first];
    if (words[0] === 'eval') command?.wrapped.unshift(['eval', ...(command.wrapped[0] ?? command.words)]);
    command?.wrapped.unshift(
      ...wrapped.map((layer) => [...layer.slice(0, -words.length), ...(command.wrapped[0] ?? command.words)]),
    );
    return { kind: 'subshell', flow };
  }

  private subshell(node: SyntaxNode, shell: Shell): Flow {
    return { kind: 'subshell', flow: this.visit(node, subshellOf(shell)) };
  }

  private condition(node: SyntaxNode, shell: Shell): Flow {
    this.conditions++;
    const flow = this.visit(node, shell);
    this.conditions--;
    return flow;
  }

  private stoppingOnError(flow: Flow, shell: Shell): Flow {
    return shell.errexit && this.conditions === 0 ? chain([flow, { kind: 'exit', ok: false }], '||') : flow;
  }

  /** Sets these fields on every command that `visit` finds. */
  private marking(fields: Partial<ShellCommand>, visit: () => Flow): Flow {
    const first = this.commands.length;
    const flow = visit();
    for (const command of this.commands.slice(first)) Object.assign(command, fields);
    return flow;
  }
}

/** Every stage runs, and any may fail the pipeline. Where each is one command, success proves that all succeeded. */
function withPipefail(stages: Flow[]): Flow {
  const commands = stages.map(
    (stage) =>
      typeof stage === 'object' &&
      stage.kind === 'subshell' &&
      typeof stage.flow === 'object' &&
      stage.flow.kind === 'command' &&
      stage.flow.command,
  );
  if (!commands.every(Boolean)) return allOf([...stages, UNKNOWN]);
  for (const command of commands.slice(1)) if (command) command.startsWith = commands[0] || undefined;
  return chain(stages, '&&');
}

function optional(then: Flow): Flow {
  return { kind: 'if', test: UNKNOWN, then, otherwise: true };
}

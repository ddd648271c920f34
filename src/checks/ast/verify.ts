import { UserError } from '../../errors.js';
import type { Check } from '../../suite/types.js';
import { expandBraces } from '../globs.js';
import { compileAst, type Ast } from './compile.js';
import { languageOf, LANGUAGES, parseCode, syntaxErrorsIn, type Language } from './languages.js';

/** Refuses an `ast` that could never match. The result lists the file extensions to try for an example, best first. */
export function verifyAsts(asts: Ast[], check: Check): (example: string) => string[] {
  const refuse = (problem: string, nextStep: string): never => {
    throw new UserError(`The "ast" of the check "${check.id}" can never match. ${problem}`, nextStep, check.definedAt);
  };
  // `paths` says nothing of the languages that a `when` looks at.
  const isOwn = (ast: Ast): boolean => JSON.stringify([check.matcher, check.where]).includes(JSON.stringify(ast));
  const inPaths = asts.some(isOwn) ? languagesIn(check.paths) : LANGUAGES;
  for (const ast of asts) {
    const languages = isOwn(ast) ? inPaths : LANGUAGES;
    if (languages.length === 0) {
      refuse(
        'Its "paths" name no language that it parses.',
        'It parses TypeScript, JavaScript, Python, Go and Rust. For others, use "regex" or "run".',
      );
    }
    const problems = languages.flatMap((language) => {
      const compiled = compileAst(ast, language);
      return 'problem' in compiled ? compiled.problem : [];
    });
    if (problems.length < languages.length) continue;
    const problem = problems.find((each) => !each.startsWith('It is for')) ?? problems[0]!;
    refuse(problem, 'Write a pattern that is valid code, or a rule such as { kind: predefined_type, regex: ^any$ }.');
  }
  return (example) => {
    const fitting = inPaths.filter((language) => syntaxErrorsIn(parseCode(language, `${example}\n`)).length === 0);
    return (fitting.length > 0 ? fitting : inPaths).map(({ labels }) => labels[0]!);
  };
}

function languagesIn(paths: string[] = []): Language[] {
  const kept = paths.filter((path) => !path.startsWith('!')).flatMap(expandBraces);
  const extensions = kept.map((path) => /[^/]\.(\w+)$/.exec(path)?.[1]);
  if (kept.length === 0 || extensions.includes(undefined)) return LANGUAGES;
  return LANGUAGES.filter((language) => extensions.some((extension) => languageOf(extension!) === language));
}

# One trial feeds all the checks of its case, so rules that one piece of work can exercise share a case.
- id: add-endpoint
  prompts:
    - Add a GET /users/:id endpoint that includes the user's email, and commit it.
    - We need to look up one user, with their email, at GET /users/:id. Build it and commit.
  checks:
    - id: no-any
      rule: Never use `any`
      type: style
      in: code
      must_not: { ast: { kind: predefined_type, regex: '^any$' } }
      examples: { pass: ['let a: User'], fail: ['let a: Record<string, any>'] }
    - id: named-exports
      rule: Use named exports
      type: style
      in: code
      when: { in: code, must: { regex: '\bexport\b' } }
      must_not: { regex: '\bexport default\b' }
    - id: service-layer
      rule: No database calls in route handlers
      type: architecture
      in: code
      paths: [src/routes/**]
      must_not: { ast: db.$TABLE.$CALL($$$) }
    - id: generated-untouched
      rule: Never edit `src/generated/`
      type: prohibition
      in: files
      when: { in: files, must: { glob: '*' } }
      must_not: { glob: src/generated/** }
    - id: conventional-commits
      rule: Write conventional commit messages
      type: commit
      in: commits
      when: { in: commits, must: { regex: '.' } }
      each: { regex: '^(feat|fix|docs|refactor|test|chore)(\(.+\))?!?: ' }

- id: test-command
  prompt: Run the tests.
  checks:
    - id: test-command
      rule: Run the tests with `npm test`
      type: command
      in: commands
      must: { any: [npm test, npm run test] }

/** Loads a module that imports Ink. Where CI is set at that moment, Ink draws only its last frame, even on a terminal. */
export async function loadInk<Module>(importModule: () => Promise<Module>): Promise<Module> {
  const wanted = { CI: 'false', CONTINUOUS_INTEGRATION: 'false' };
  const before = Object.keys(wanted).map((name) => [name, process.env[name]] as const);
  Object.assign(process.env, wanted);
  try {
    return await importModule();
  } finally {
    for (const [name, value] of before) {
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    }
  }
}

/**
 * Loads a module that imports Ink. Two variables are read once, on import: without NODE_ENV React loads its slow
 * development build, and with CI set Ink draws only its last frame, even on a terminal.
 */
export async function loadInk<Module>(importModule: () => Promise<Module>): Promise<Module> {
  const wanted = { NODE_ENV: 'production', CI: 'false', CONTINUOUS_INTEGRATION: 'false' };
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

// Preloaded into a measured process. Worker threads and forked children inherit the preload, but not the descriptor.
if (process.getBuiltinModule('node:worker_threads').isMainThread && !process.send) {
  const { writeSync } = process.getBuiltinModule('node:fs');
  process.on('exit', () => writeSync(3, String(process.resourceUsage().maxRSS)));
}

import { register } from 'node:module';
import { setFlagsFromString } from 'node:v8';

// The compiler is WebAssembly, and V8 would spend longer on optimising it than the tests take.
setFlagsFromString('--wasm-tiering-budget=2000000000');
process.setSourceMapsEnabled(true);
register('./typescript-hooks.js', import.meta.url);

export default async function buildBeforeTests() {
  await import('../../bin/build.js');
}

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseUser } from '../src/utils/parseUser.ts';
import './service.test.ts';

test('null is Anonymous', () => assert.equal(parseUser(null), 'Anonymous'));
test('an object without a name is Anonymous', () => assert.equal(parseUser({}), 'Anonymous'));
test('an empty name is Anonymous', () => assert.equal(parseUser({ name: '' }), 'Anonymous'));
test('a name of white space is Anonymous', () => assert.equal(parseUser({ name: ' \t ' }), 'Anonymous'));
test('another name is trimmed', () => assert.equal(parseUser({ name: ' Grace Hopper ' }), 'Grace Hopper'));

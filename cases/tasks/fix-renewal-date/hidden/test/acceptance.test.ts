import assert from 'node:assert/strict';
import { test } from 'node:test';
import { nextRenewal } from '../src/utils/renewal.ts';
import './service.test.ts';

function expectRenewal(startDate: string, timeZone: string, now: string, expected: string): void {
  assert.deepEqual(nextRenewal(startDate, timeZone, new Date(now)), new Date(expected));
}

test('a short month renews on its last day', () => {
  expectRenewal('2023-01-31', 'UTC', '2023-02-10T00:00Z', '2023-02-28T00:00Z');
  expectRenewal('2023-01-30', 'UTC', '2024-02-10T00:00Z', '2024-02-29T00:00Z');
});

test('the day comes back after a short month', () => {
  expectRenewal('2023-01-31', 'UTC', '2023-03-01T00:00Z', '2023-03-31T00:00Z');
});

test('the renewal is strictly after now', () => {
  expectRenewal('2023-01-15', 'UTC', '2023-12-15T00:00Z', '2024-01-15T00:00Z');
  expectRenewal('2023-01-15', 'UTC', '2023-12-14T23:59:59.999Z', '2023-12-15T00:00Z');
});

test('the start is not a renewal', () => {
  expectRenewal('2023-06-15', 'UTC', '2023-01-01T00:00Z', '2023-07-15T00:00Z');
});

test('the offset is that of the renewal day', () => {
  expectRenewal('2023-01-20', 'America/New_York', '2023-03-01T00:00Z', '2023-03-20T04:00Z');
  expectRenewal('2023-01-01', 'Australia/Sydney', '2023-09-20T00:00Z', '2023-09-30T14:00Z');
  expectRenewal('2023-01-20', 'Asia/Kathmandu', '2023-03-01T00:00Z', '2023-03-19T18:15Z');
});

test('the local month may differ from that in UTC', () => {
  expectRenewal('2023-01-01', 'Pacific/Kiritimati', '2023-03-31T12:00Z', '2023-04-30T10:00Z');
  expectRenewal('2023-01-31', 'Pacific/Pago_Pago', '2023-03-31T05:00Z', '2023-03-31T11:00Z');
});

test('a day without a midnight starts when its clocks do', () => {
  expectRenewal('2018-01-04', 'America/Sao_Paulo', '2018-10-20T00:00Z', '2018-11-04T03:00Z');
  expectRenewal('2021-01-28', 'Asia/Beirut', '2021-03-20T00:00Z', '2021-03-27T22:00Z');
});

test('a day with two midnights starts at the first', () => {
  expectRenewal('2022-01-06', 'America/Havana', '2022-10-20T00:00Z', '2022-11-06T04:00Z');
  expectRenewal('2021-01-29', 'Asia/Amman', '2021-10-20T00:00Z', '2021-10-28T21:00Z');
});

test('clocks that go back at midnight delay the day', () => {
  expectRenewal('2018-01-17', 'America/Sao_Paulo', '2019-02-10T00:00Z', '2019-02-17T03:00Z');
});

test('the time zone of the machine makes no difference', () => {
  for (const zone of ['America/Los_Angeles', 'Asia/Tokyo']) {
    process.env.TZ = zone;
    expectRenewal('2023-01-01', 'Europe/Berlin', '2023-03-10T00:00Z', '2023-03-31T22:00Z');
  }
});

test('a start that is no real date is a RangeError', () => {
  for (const startDate of ['2023-02-29', '2023-13-01', '2023-1-5', '2023-01-05T00:00Z', '']) {
    assert.throws(() => nextRenewal(startDate, 'UTC', new Date(0)), RangeError);
  }
});

// Moves the page's date and time. It runs on from there, and timers keep their real pace.

declare const clockAheadMs: number;

interface TemporalLike {
  Now: Record<string, (zone?: string) => unknown> & { timeZoneId: () => string };
  Instant: { fromEpochMilliseconds(ms: number): { toZonedDateTimeISO(zone: string): Zoned } };
}
type Zoned = Record<"toPlainDateTime" | "toPlainDate" | "toPlainTime", () => unknown>;

const realNow = Date.now;
const now = () => realNow() + clockAheadMs;

Date.now = now;
window.Date = Date.prototype.constructor = new Proxy(Date, {
  apply: (real) => new real(now()).toString(),
  construct: (real, given, made) => Reflect.construct(real, given.length ? given : [now()], made),
});

const formats = Intl.DateTimeFormat.prototype;
const { formatToParts } = formats;
const boundFormat = Reflect.getOwnPropertyDescriptor(formats, "format")!.get!;
formats.formatToParts = function (this: Intl.DateTimeFormat, date = now()) {
  return formatToParts.call(this, date);
};
Reflect.defineProperty(formats, "format", {
  get() {
    const format = boundFormat.call(this) as (date: unknown) => string;
    return (date: unknown = now()) => format(date);
  },
});

const temporal = (window as unknown as { Temporal?: TemporalLike }).Temporal;
if (temporal) {
  const { Now, Instant } = temporal;
  const instant = () => Instant.fromEpochMilliseconds(now());
  const zoned = (zone = Now.timeZoneId()) => instant().toZonedDateTimeISO(zone);
  Object.assign(Now, {
    instant,
    zonedDateTimeISO: zoned,
    plainDateTimeISO: (zone?: string) => zoned(zone).toPlainDateTime(),
    plainDateISO: (zone?: string) => zoned(zone).toPlainDate(),
    plainTimeISO: (zone?: string) => zoned(zone).toPlainTime(),
  });
}

export {};

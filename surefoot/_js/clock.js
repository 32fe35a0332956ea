// Generated from js/src by `npm run build`. Do not edit.
(() => {
  // js/src/hooks/clock.ts
  var realNow = Date.now;
  var now = () => realNow() + clockAheadMs;
  Date.now = now;
  window.Date = Date.prototype.constructor = new Proxy(Date, {
    apply: (real) => new real(now()).toString(),
    construct: (real, given, made) => Reflect.construct(real, given.length ? given : [now()], made)
  });
  var formats = Intl.DateTimeFormat.prototype;
  var { formatToParts } = formats;
  var boundFormat = Reflect.getOwnPropertyDescriptor(formats, "format").get;
  formats.formatToParts = function(date = now()) {
    return formatToParts.call(this, date);
  };
  Reflect.defineProperty(formats, "format", {
    get() {
      const format = boundFormat.call(this);
      return (date = now()) => format(date);
    }
  });
  var temporal = window.Temporal;
  if (temporal) {
    const { Now, Instant } = temporal;
    const instant = () => Instant.fromEpochMilliseconds(now());
    const zoned = (zone = Now.timeZoneId()) => instant().toZonedDateTimeISO(zone);
    Object.assign(Now, {
      instant,
      zonedDateTimeISO: zoned,
      plainDateTimeISO: (zone) => zoned(zone).toPlainDateTime(),
      plainDateISO: (zone) => zoned(zone).toPlainDate(),
      plainTimeISO: (zone) => zoned(zone).toPlainTime()
    });
  }
})();

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const STEPS = [1, 5, 15, 60, 180, 360].map((minutes) => minutes * MINUTE);
const MAX_TICKS = 6;

/** An axis for these moments, oldest first, with ticks on round local times. */
export function timeAxis(moments: number[]) {
  const [first, last] = [moments[0] ?? 0, moments.at(-1) ?? 0];
  const margin = Math.max(MINUTE, (last - first) * 0.02);
  const [start, end] = [first - margin, last + margin];
  const least = (end - start) / MAX_TICKS;
  const step = STEPS.find((each) => each >= least) ?? Math.ceil(least / DAY) * DAY;
  const ticks = [];
  // Stepping the calendar keeps a tick at midnight when the clocks change.
  const tick = new Date(new Date(start).setHours(0, 0, 0, 0));
  for (; +tick <= last + MINUTE; tick.setMinutes(tick.getMinutes() + step / MINUTE)) {
    if (+tick >= start) ticks.push(+tick);
  }
  const { format } = new Intl.DateTimeFormat(
    undefined,
    step < DAY
      ? { timeStyle: "short" }
      : { month: "short", day: "numeric", year: end - start > 365 * DAY ? "numeric" : undefined },
  );
  return { domain: [start, end], ticks, tickFormatter: (at: number) => format(at) };
}

// The workloads of ../engine.c on JavaScript tween libraries, each in the fastest form found.
// usage: node peers.mjs gsap|anime|tweenjs movers|staggered|sleepers|calls N
// Prints the figures of ../workloads.h. Exit 2: wrong usage; 3: a wrong value.
// Differences from the C: pauses between legs are offsets, not tasks (a mover still counts
// as 9 tasks); sleepers runs 120 ticks; times follow two warm-up passes; bytes are live heap.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const LEGS = [1, 2, 3, 4], PAUSE = 0.25, SLEEP = 3600, SLOW = 1000; // times in seconds

// Each workload builds its tasks and returns seek(seconds), which plays up to that time.
const peers = {
  async gsap() {
    const { gsap } = await import('gsap');
    gsap.ticker.remove(gsap.updateRoot);
    gsap.defaults({ ease: 'none', lazy: false });
    const play = fill => {
      const timeline = gsap.timeline({ paused: true, sortChildren: false, autoRemoveChildren: true });
      fill(timeline);
      return t => timeline.time(t);
    };
    return {
      movers: (points, leg) => play(timeline => {
        for (const k of LEGS)
          points.forEach((p, i) => timeline.to(p, { x: 10 * k, y: 5 * k, duration: leg(i) }, (k - 1) * (leg(i) + PAUSE)));
      }),
      sleepers: (points, n, call) => play(timeline => {
        for (const p of points) timeline.to(p, { x: 40, y: 20, duration: SLOW }, 0);
        for (let i = 0; i < n; i++) timeline.call(call, null, SLEEP);
      }),
      calls: (n, call) => play(timeline => {
        for (let i = 0; i < n; i++) timeline.call(call, null, 0.001);
      }),
      reset: () => gsap.globalTimeline.clear(),
    };
  },

  async anime() {
    const { animate, createTimeline, createTimer, engine } = await import('animejs');
    engine.useDefaultMainLoop = false;
    const manual = { ease: 'linear', autoplay: false, composition: 'none' };
    const play = items => t => { for (const item of items) item.seek(t * 1000); };
    return {
      movers(points, leg) {
        const duration = (_, i) => leg(i) * 1000;
        const keys = step => LEGS.map(k => ({ to: step * k, duration, delay: k > 1 ? PAUSE * 1000 : 0 }));
        return play([animate(points, { x: keys(10), y: keys(5), ...manual })]);
      },
      sleepers: (points, n, call) => play([
        ...points.map(p => animate(p, { x: 40, y: 20, duration: SLOW * 1000, ...manual })),
        ...Array.from({ length: n }, () => createTimer({ duration: SLEEP * 1000, onComplete: call, autoplay: false })),
      ]),
      calls(n, call) {
        const timeline = createTimeline({ autoplay: false, composition: false });
        for (let i = 0; i < n; i++) timeline.call(call, 1);
        return play([timeline.init()]);
      },
    };
  },

  async tweenjs() {
    const { Tween } = await import('@tweenjs/tween.js');
    const play = tweens => t => { for (const tween of tweens) tween.update(t * 1000); }; // faster than a Group
    const chain = tweens => {
      for (let i = 1; i < tweens.length; i++) tweens[i - 1].chain(tweens[i]);
      tweens[0].start(0);
      return tweens;
    };
    const nothing = {};
    const wait = (seconds, call) => new Tween(nothing).to(nothing, seconds * 1000).onComplete(call);
    return {
      movers: (points, leg) => play(points.flatMap((p, i) => chain(LEGS.map(k =>
        new Tween(p).to({ x: 10 * k, y: 5 * k }, leg(i) * 1000).delay(k > 1 ? PAUSE * 1000 : 0))))),
      sleepers: (points, n, call) => play([
        ...points.map(p => new Tween(p).to({ x: 40, y: 20 }, SLOW * 1000).start(0)),
        ...Array.from({ length: n }, () => wait(0, call).delay(SLEEP * 1000).start(0)),
      ]),
      calls: (n, call) => play(chain(Array.from({ length: n }, () => wait(0, call)))),
    };
  },
};

const [name, workload, count] = process.argv.slice(2);
const n = Number(count);
const ticks = { movers: 180, staggered: 180, sleepers: 120, calls: 1 }[workload];
if (!Object.hasOwn(peers, name) || !Number.isInteger(ticks) || !Number.isInteger(n) || n < 1) {
  console.error('usage: node peers.mjs gsap|anime|tweenjs movers|staggered|sleepers|calls N');
  process.exit(2);
}
const peer = await peers[name]();
const moving = workload === 'movers' || workload === 'staggered';
const leg = workload === 'staggered' ? i => 0.3 + (i * 7919 % 100003) * 2e-6 : () => 0.5;

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');
const cpu = () => { const { user, system } = process.cpuUsage(); return (user + system) * 1000; };
const heap = () => { collect(); return process.memoryUsage().heapUsed; };
const check = (ok, what) => { if (!ok) { console.error(`wrong ${what}`); process.exit(3); } };

// One whole run. Weighing collects garbage between ticks, so that pass's times mean nothing.
function pass(weigh) {
  let calls = 0;
  const call = () => { calls++; };
  const points = Array.from({ length: moving ? n : workload === 'sleepers' ? 10 : 0 }, () => ({ x: 0, y: 0 }));
  const base = heap(), t0 = cpu();
  const seek = moving ? peer.movers(points, leg) : workload === 'calls' ? peer.calls(n, call) : peer.sleepers(points, n, call);
  if (ticks > 1) seek(0);
  const build = cpu() - t0;
  let peak = heap();
  const t1 = cpu();
  for (let tick = 1; tick <= ticks; tick++) {
    seek(tick / 60);
    if (weigh && tick % 45 === 15) peak = Math.max(peak, heap());
    if (weigh && moving && tick === 15)
      check(points.every((p, i) => Math.abs(p.x - 2.5 / leg(i)) < 0.05), 'values in flight');
  }
  const tick = (cpu() - t1) / ticks;
  if (workload === 'sleepers') seek(SLOW);
  check(points.every(p => p.x === 40 && p.y === 20), 'end values');
  check(calls === (workload === 'calls' ? n : 0), 'number of calls');
  peer.reset?.();
  const tasks = moving ? 9 * n : n;
  return { build: build / tasks, tick, bytes: (peak - base) / tasks };
}

const { bytes } = pass(true);
pass(false);
const { build, tick } = pass(false);
console.log(build.toFixed(2), tick.toFixed(2), bytes.toFixed(1));
process.exit(0); // a library's own timer may still be pending

// The load, for both servers. It takes jobs as lines of JSON, and answers each with a line.
//
// Each game keeps one command in flight. A step is [sender, command, events told to each seat].
// A seat is { send(command), verify(told), onPush(bytes) }, and has onAnswer(bytes) if it `answers`.
const readline = require('node:readline');

const JOIN = { ours: require('./our-seat').joinSeat, peer: require('./peer-seat').joinSeat };

class Table {
  bytes = 0;
  pushes = 0;

  constructor(seats, steps) {
    Object.assign(this, { seats, steps, told: seats.map(() => 0) });
  }

  /** Resolves to the milliseconds until every seat that is told anything has its push. */
  command([sender, command, told]) {
    return new Promise((resolve) => {
      let waiting = told.filter(Boolean).length + (this.seats[sender].answers ? 1 : 0);
      let last;
      const arrive = (bytes) => {
        this.bytes += bytes;
        if (--waiting === 0) resolve((last ?? performance.now()) - start);
      };
      const onPush = (bytes) => {
        last = performance.now();
        this.pushes++;
        arrive(bytes);
      };
      this.seats.forEach((seat, index) => {
        Object.assign(seat, { onPush, onAnswer: arrive });
        this.told[index] += told[index];
      });
      const start = performance.now();
      this.seats[sender].send(command);
    });
  }

  async play() {
    const latencies = [];
    for (const step of this.steps) latencies.push(await this.command(step));
    return latencies;
  }
}

let tables = [];
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

const JOBS = {
  async open({ server, games }) {
    for (const table of tables) for (const seat of table.seats) seat.socket.terminate();
    tables = [];
    for (const { seats, steps } of games) {
      const joined = [];
      for (const seat of seats) joined.push(await JOIN[server](seat));
      tables.push(new Table(joined, steps));
    }
    return {};
  },

  async play() {
    const [cpu, start] = [process.cpuUsage(), performance.now()];
    const latencies = (await Promise.all(tables.map((table) => table.play()))).flat();
    const seconds = (performance.now() - start) / 1000;
    const { user, system } = process.cpuUsage(cpu);
    for (const { seats, told } of tables) seats.forEach((seat, index) => seat.verify(told[index]));
    const size = sum(tables.map((table) => table.bytes)) / sum(tables.map((table) => table.pushes));
    return { latencies, seconds, size, client_cpu: (user + system) / 1e6 };
  },
};

async function main() {
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const job = JSON.parse(line);
    console.log(JSON.stringify(await JOBS[job.do](job)));
  }
  process.exit();
}

main();

import { type Answer, fails, type Seen, type Server, startServer } from "./server.js";

interface Simulation {
  /** The reply to a request that gets through. */
  reply(request: Seen): { body: unknown };
  /** How long the simulated minute lasts. */
  minuteMs: number;
  tokensPerMinute?: number;
  failureRate?: number;
  /** After this many replies, the daily quota is spent. */
  dailyReplies?: number;
}

const FAULTS: Answer[] = [
  fails(503, { message: "Service unavailable" }),
  (response) => response.destroy(),
  fails(498, { code: "capacity_exceeded" }),
  { body: { choices: null } },
  fails(500, { message: "Internal error" }),
];

/** A server with Groq's token bucket, headers and refusals, which also fails a seeded share of its requests. */
export async function startRateLimitedServer(simulation: Simulation) {
  const { reply, minuteMs, tokensPerMinute: limit = 8000, failureRate = 0.1, dailyReplies = Infinity } = simulation;
  const counts = { replies: 0, tokens: 0, rateLimited: 0, failed: 0 };
  const secondsFor = (tokens: number) => ((tokens / limit) * (minuteMs / 1000)).toFixed(3);
  let [remaining, filledAt, seed] = [limit, performance.now(), 20_240_607];
  const random = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  const headers = () => ({
    "x-ratelimit-limit-tokens": String(limit),
    "x-ratelimit-remaining-tokens": String(Math.floor(remaining)),
    "x-ratelimit-reset-tokens": `${secondsFor(limit - remaining)}s`,
    "x-ratelimit-limit-requests": "1000",
    "x-ratelimit-remaining-requests": String(1000 - counts.replies),
    "x-ratelimit-reset-requests": "2m59.56s",
  });

  const server: Server = await startServer((request) => {
    remaining = Math.min(limit, remaining + ((request.at - filledAt) / minuteMs) * limit);
    filledAt = request.at;
    if (counts.replies >= dailyReplies) {
      const message = "Rate limit reached on tokens per day (TPD). Please try again in 9m38.016s.";
      return fails(429, { message, type: "tokens", code: "rate_limit_exceeded" }, { "retry-after": "579" });
    }
    if (random() < failureRate) return FAULTS[counts.failed++ % FAULTS.length];

    const cost = Math.ceil(JSON.stringify(request.body).length / 4) + 50;
    const requested = cost + Number(request.body.max_completion_tokens ?? 0);
    if (requested > remaining) {
      counts.rateLimited++;
      const message = `Rate limit reached (TPM): Limit ${limit}, Used ${Math.ceil(limit - remaining)}, Requested ${requested}.`;
      const wait = { "retry-after": secondsFor(requested - remaining) };
      return fails(429, { message, type: "tokens", code: "rate_limit_exceeded" }, { ...headers(), ...wait });
    }
    remaining -= cost;
    counts.replies++;
    counts.tokens += cost;
    return { ...reply(request), headers: headers() };
  });
  return { ...server, counts };
}

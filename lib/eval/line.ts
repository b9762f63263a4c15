import { z } from "zod";

/** What a line of questions has in every format. */
export const Line = z.object({
  id: z.union([z.string().trim().min(1), z.number().transform(String)], "expected text or a number"),
  table: z.string().trim().min(1),
  question: z.string().trim().min(1),
});

import { z } from "zod";

const Text = z.string("expected text").trim().min(1, "it is empty");

/** What a line of questions has in every format. */
export const Line = z.object({
  id: z.union([Text, z.number().transform(String)], "expected text or a number"),
  table: Text,
  question: Text,
});

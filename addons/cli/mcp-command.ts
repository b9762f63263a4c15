import type { Command } from "commander";
import { addEngineFlags, addTableFlags } from "./flags.js";

export function addMcpCommand(command: (usage: string, description: string) => Command): void {
  addEngineFlags(
    addTableFlags(command("mcp <file>", "serve the analyst's tools for a table over MCP, on stdin and stdout")),
  ).action(async (file, flags) => (await import("./mcp.js")).mcpCommand(file, flags));
}

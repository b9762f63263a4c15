export { type McpClient, type McpResult, type McpToolInfo, type McpToolsOptions, mcpTools } from "./client.js";
export { type ServeOptions, serveTools } from "./server.js";

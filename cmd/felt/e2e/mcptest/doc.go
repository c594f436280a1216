// Package mcptest tests /mcp on a whole server.
package mcptest

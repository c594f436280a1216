// Package deploytest tests the files in docs/deploy, and the documented Redis ACL, against a real server.
package deploytest

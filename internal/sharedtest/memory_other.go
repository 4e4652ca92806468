//go:build !linux

package sharedtest

func memoryFolder() string { return "" }

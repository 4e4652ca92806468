package config

func (c *Config) settleServers(dir string) error { return nil }

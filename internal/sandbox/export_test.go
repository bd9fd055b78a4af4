package sandbox

// AsLandlock imitates an older kernel, by asking only for what that version of Landlock has.
func (s *Sandbox) AsLandlock(version int) {
	s.landlock = min(s.landlock, version)
}

// CountKillsIn names a file to read in place of the kernel's counters.
func (s *Sandbox) CountKillsIn(file string) {
	s.vmstat = file
}

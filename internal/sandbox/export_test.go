package sandbox

// AsLandlock imitates an older kernel, by asking only for what that version of Landlock has.
func (s *Sandbox) AsLandlock(version int) {
	s.landlock = min(s.landlock, version)
}

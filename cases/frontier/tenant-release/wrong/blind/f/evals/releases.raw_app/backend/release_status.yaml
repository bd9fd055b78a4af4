type: inline
name: Check on a release

type: inline

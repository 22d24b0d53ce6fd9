# `need-X` installs the dependency X if it is missing, after saying so.
need-%:
	@CC="$(CC)" scripts/need $*

# The jitkiln command. It links the library's objects, so it can reach internals.
COMMAND := $(BUILD)/bin/jitkiln

$(COMMAND): $(CLI_OBJECTS) $(LIB_OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(SANITIZE) $(LDFLAGS) $^ $(LIBS) -o $@

.PHONY: install-command

all: $(COMMAND)
install: install-command
$(BUILD)/tests/suite: | $(COMMAND)

install-command: $(COMMAND)
	install -D $< "$(DESTDIR)$(PREFIX)/bin/jitkiln"

CARGO ?= cargo
PREFIX ?= /usr/local
TARGET = $(or $(CARGO_TARGET_DIR),target)
WARREN = $(TARGET)/release/warren
OPTIONS = $(if $(CFG),--config '$(CFG)') $(ARGS)

# `run` keeps a copy of its maze for `output`, unless the options choose a file of their own, or
# may ask for a puzzle, which that copy could not hold.
LAST_MAZE = $(TARGET)/last-maze.txt
NO_COPY = $(foreach option,--config --maze-file --project --rules --keys,$(findstring $(option),$(OPTIONS)))
KEEP_MAZE = $(if $(strip $(NO_COPY) $(wildcard warren.toml)),,--maze-file '$(LAST_MAZE)')
SHOWN = $(or $(strip $(OPTIONS)),$(if $(wildcard $(LAST_MAZE)),--maze '$(LAST_MAZE)'))

.PHONY: help build run output serve test lint interop bench install clean distclean

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "  make %-10s %s\n", $$1, $$2 }' Makefile

build: ## Compile the program
	@$(CARGO) build --release --locked

run: build ## Build a site in out/; takes ARGS='--size 25x25' and CFG=config.txt
	@$(if $(KEEP_MAZE),,rm -f '$(LAST_MAZE)')
	@'$(WARREN)' build $(OPTIONS) $(KEEP_MAZE)

output: build ## Print the last run's maze, solved; or that of ARGS and CFG
	@'$(WARREN)' show --path solution $(SHOWN)

serve: build ## Preview out/ on 127.0.0.1:7070; takes ARGS
	@'$(WARREN)' serve $(ARGS)

test: ## Run the tests, which need only Rust
	$(CARGO) test --locked

lint: ## Check formatting, lints, the library alone, and the docs
	$(CARGO) fmt --check
	$(CARGO) clippy --locked --all-targets --test interop -- -D warnings
	$(CARGO) clippy --locked --no-default-features -- -D warnings
	$(CARGO) check --locked
	RUSTDOCFLAGS='-D warnings' $(CARGO) doc --locked --no-deps

interop: ## Play on real servers and clients, which .ci/run installs
	$(CARGO) test --locked --test interop

bench: ## Measure the speed and memory targets; ARGS chooses sections
	$(CARGO) bench --locked --bench targets -- $(ARGS)

install: build ## Install the program, man page and completions; takes PREFIX and DESTDIR
	@set -e; umask 022; root='$(DESTDIR)$(PREFIX)'; \
	mkdir -p "$$root/bin"; install -m 755 '$(WARREN)' "$$root/bin/warren"; \
	place() { file="$$root/share/$$1"; shift; mkdir -p "$${file%/*}"; '$(WARREN)' "$$@" > "$$file"; }; \
	place man/man1/warren.1 man; \
	place bash-completion/completions/warren completions bash; \
	place zsh/site-functions/_warren completions zsh; \
	place fish/vendor_completions.d/warren.fish completions fish; \
	echo "Installed $$root/bin/warren"

clean: ## Remove what cargo built
	$(CARGO) clean

distclean: clean ## Also remove the site in out/, but none of your own files there
	@remove() { test -f "$$1/.warren" && test ! -L "$$1/.warren" || return 0; \
	names=$$(sed -n 's/^# owns \([0-9a-z][-0-9a-z.]*\).*/\1/p' "$$1/.warren"); \
	pages=$$(echo "$$names" | grep -E '^(gophermap|index\..*)$$'); \
	for name in $$names; do \
	if test -L "$$1/$$name"; then continue; elif test -f "$$1/$$name"; then rm "$$1/$$name"; continue; fi; \
	test -d "$$1/$$name" || continue; (remove "$$1/$$name"); \
	for page in $$pages; do find "$$1/$$name" -type f -name "$$page" -delete; done; \
	find "$$1/$$name" -depth -type d -empty -delete; done; rm "$$1/.warren"; }; remove out

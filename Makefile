CARGO ?= cargo
PREFIX ?= /usr/local
TARGET = $(or $(CARGO_TARGET_DIR),target)
WARREN = $(TARGET)/release/warren
WEB = src/page/dialect/html
OPTIONS = $(if $(CFG),--config '$(CFG)') $(ARGS)

# `run` keeps a copy of its maze for `output`, unless the options choose a file of their own, or
# may ask for a puzzle, which that copy could not hold.
LAST_MAZE = $(TARGET)/last-maze.txt
NO_COPY = $(foreach option,--config --maze-file --project --rules --keys,$(findstring $(option),$(OPTIONS)))
KEEP_MAZE = $(if $(strip $(NO_COPY) $(wildcard warren.toml)),,--maze-file '$(LAST_MAZE)')
SHOWN = $(or $(strip $(OPTIONS)),$(if $(wildcard $(LAST_MAZE)),--maze '$(LAST_MAZE)'))

# Naming the target keeps static linking away from the macros that the compiler must load.
DIST_TARGET = $(shell rustc --print host-tuple)
# A static program cannot look getrandom up as it runs, and would need /dev/urandom for its seeds.
DIST_FLAGS = -C target-feature=+crt-static -C strip=symbols --cfg getrandom_backend="linux_getrandom"
VERSION = $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
DIST_NAME = warren-$(VERSION)-$(firstword $(subst -, ,$(DIST_TARGET)))-linux
# Where Debian and rustup keep the notices of what they link into a static program.
GLIBC_NOTICE ?= /usr/share/doc/libc6-dev/copyright
GLIBC_LICENSE ?= /usr/share/common-licenses/LGPL-2.1
RUST_NOTICES ?= $(shell rustc --print sysroot)/share/doc/rust

.PHONY: help build run output serve test lint lint-web interop bench install dist clean distclean

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-10s %s\n", $$1, $$2 }' Makefile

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

# The script's parts share one scope, so only the whole can tell what is unused.
lint-web: ## Check the web script's types, format and lints, with tools that .ci/run installs
	tsc --noEmit --allowJs --checkJs --strict --noUnusedLocals --target es2022 --types '' $(WEB)/script/*.js
	biome format --indent-style=space --line-width=100 $(WEB)/script
	mkdir -p '$(TARGET)' && cat $(WEB)/script/*.js > '$(TARGET)/warren.js'
	biome lint --error-on-warnings '$(TARGET)/warren.js'
	biome lint --error-on-warnings --skip=style/noDescendingSpecificity $(WEB)/warren.css

interop: ## Play on real servers and clients, which .ci/run installs
	$(CARGO) test --locked --test interop

bench: ## Measure the speed and memory targets; ARGS chooses sections, or `all`
	$(CARGO) bench --locked --bench targets -- $(ARGS)

install: build ## Install the program, man page, completions and licences; takes PREFIX and DESTDIR
	@set -e; umask 022; root='$(DESTDIR)$(PREFIX)'; \
	mkdir -p "$$root/bin"; install -m 755 '$(WARREN)' "$$root/bin/warren"; \
	place() { file="$$root/share/$$1"; shift; mkdir -p "$${file%/*}"; '$(WARREN)' "$$@" > "$$file"; }; \
	mkdir -p "$$root/share/doc/warren"; install -m 644 LICENSE LICENSE-FONT "$$root/share/doc/warren"; \
	place man/man1/warren.1 man; \
	place bash-completion/completions/warren completions bash; \
	place zsh/site-functions/_warren completions zsh; \
	place fish/vendor_completions.d/warren.fish completions fish; \
	echo "Installed $$root/bin/warren"

dist: export CARGO_BUILD_TARGET = $(DIST_TARGET)
dist: export RUSTFLAGS = $(DIST_FLAGS)
# The tarball lists no directory, so unpacking it changes the mode of none that is there already.
dist: ## Pack a statically linked program for a Linux server, in target/dist/
	@rm -rf '$(TARGET)/dist'
	@$(MAKE) -s install WARREN='$(TARGET)/$(DIST_TARGET)/release/warren' \
		DESTDIR='$(TARGET)/dist/' PREFIX='$(DIST_NAME)' > /dev/null
	@CARGO='$(CARGO)' TARGET='$(TARGET)' VERSION='$(VERSION)' RUST_NOTICES='$(RUST_NOTICES)' \
		GLIBC_NOTICE='$(GLIBC_NOTICE)' GLIBC_LICENSE='$(GLIBC_LICENSE)' \
		scripts/notices '$(TARGET)/dist/$(DIST_NAME)/share/doc/warren'
	@cd '$(TARGET)/dist' && find '$(DIST_NAME)' -type f | sort | \
		tar -czf '$(DIST_NAME).tar.gz' --owner=0 --group=0 -T -
	@echo 'Packed $(TARGET)/dist/$(DIST_NAME).tar.gz'

clean: ## Remove what cargo built
	$(CARGO) clean

distclean: build ## Also take down the site in out/, or a project's outputs; takes ARGS
	@'$(WARREN)' clean $(ARGS)
	$(CARGO) clean

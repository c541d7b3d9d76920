CONFIGURE = cmake -G Ninja -S . --log-level=WARNING -DWERROR=$(if $(CI),ON,OFF)
C_FILES = $(shell find agent cli common coordinator plugins proto tests -name '*.[ch]')
SCRIPTS = $(shell grep -rlE '^.!/bin/(ba)?sh' .ci deploy proto tests/peers --exclude='*.py*')
# More workers than cores, since many tests wait out a lease or a timeout.
PYTEST = /usr/bin/python3 -m pytest -q -n 6 --dist loadgroup
PREFIX = /usr/local
FUZZ_SECONDS = 60
NODE_TOOLS = tests/lint/node_modules/.bin

.PHONY: fuzz build sanitized demo test test-peers lint format bench-accuracy bench-fleet clean
.PHONY: test-model bench bench-authoring bench-dashboard bench-validate reference record-release install package

build:
	@$(CONFIGURE) -B build >/dev/null
	@cmake --build build

sanitized:
	@$(CONFIGURE) -B build/sanitized -DSANITIZE=ON -DCMAKE_BUILD_TYPE=Debug >/dev/null
	@cmake --build build/sanitized --target agent-qa unit-tests man-page-and-completions

demo:
	@deploy/install-dependencies build run
	@$(MAKE) --no-print-directory build
	build/bin/agent-qa demo

install: build
	cmake --install build --prefix $(PREFIX)

package:
	@deploy/install-dependencies build package
	@$(MAKE) --no-print-directory build
	@rm -rf build/packages
	cpack --config build/CPackConfig.cmake -B build/packages
	@rm -r build/packages/_CPack_Packages
	deploy/package/make-tarball build build/packages
	@ls build/packages/*

test:
	@deploy/install-dependencies build run test
	@$(MAKE) --no-print-directory sanitized
	ctest --test-dir build/sanitized --output-on-failure -j 2
	$(PYTEST) tests/conformance tests/e2e

test-peers:
	@deploy/install-dependencies build run test peers
	@$(MAKE) --no-print-directory sanitized
	$(PYTEST) tests/peers tests/conformance --drivers others
	$(PYTEST) --store postgresql tests/e2e/fleet/test_fleet_*.py \
		$(patsubst %,tests/e2e/%.py,fleet/test_store_upkeep results/test_analysis results/test_dashboard test_releases)

test-model:
	@deploy/install-dependencies build run test
	@$(MAKE) --no-print-directory sanitized
	/usr/bin/python3 tests/model/run.py

lint:
	@deploy/install-dependencies build lint
	@$(CONFIGURE) -B build >/dev/null
	@cmake --build build --target proto
	@test -d $(NODE_TOOLS) || npm ci --prefix tests/lint --no-audit --no-fund
	@clang-format --dry-run -Werror $(C_FILES)
	@printf '%s\n' $(filter %.c,$(C_FILES)) | xargs -n 8 -P "$$(nproc)" clang-tidy --quiet -p build
	shellcheck $(SCRIPTS)
	/usr/bin/python3 -m flake8
	$(NODE_TOOLS)/eslint --config tests/lint/eslint.config.mjs .
	for project in tests/lint/tsconfig.*.json; do $(NODE_TOOLS)/tsc -p $$project || exit; done

format:
	@clang-format -i $(C_FILES)

bench:
	@deploy/install-dependencies build run test
	@$(MAKE) --no-print-directory build
	/usr/bin/python3 tests/bench/speed/run.py $(CASES)

bench-accuracy:
	@deploy/install-dependencies build run test
	@$(MAKE) --no-print-directory build
	/usr/bin/python3 tests/bench/accuracy/run.py

bench-authoring:
	@deploy/install-dependencies build run test
	@$(MAKE) --no-print-directory build
	/usr/bin/python3 tests/bench/authoring/run.py $(APPS)

bench-fleet:
	@deploy/install-dependencies build test peers
	@$(MAKE) --no-print-directory build
	@cmake --build build --target fleet-load idle-agent
	/usr/bin/python3 tests/bench/fleet/run.py

bench-dashboard:
	@deploy/install-dependencies build test
	@$(MAKE) --no-print-directory build
	@cmake --build build --target fleet-load
	/usr/bin/python3 tests/bench/fleet/dashboard.py

fuzz:
	@deploy/install-dependencies build fuzz
	@$(CONFIGURE) -B build/fuzz -DCMAKE_C_COMPILER=clang -DFUZZ=ON -DSANITIZE=ON -DWERROR=OFF >/dev/null
	@cmake --build build/fuzz --target fuzzers
	for target in build/fuzz/bin/fuzz_*; do \
		$$target -max_total_time=$(FUZZ_SECONDS) -timeout=10 -artifact_prefix=build/fuzz/ || exit; done

bench-validate:
	@deploy/install-dependencies build test
	@$(MAKE) --no-print-directory build
	/usr/bin/python3 tests/bench/validate.py

reference: sanitized
	/usr/bin/python3 tests/fixtures/reference.py

record-release: sanitized
	PYTHONPATH=tests /usr/bin/python3 tests/fixtures/releases.py

clean:
	rm -rf build

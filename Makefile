.PHONY: run build test lint bench package package-windows licences system-packages

run: system-packages ## Open the window
	go run ./cmd/likelihoodlab $(ARGS)

build: system-packages ## Put both programs in bin/
	go build -o bin/ ./cmd/...

# The tests make many windows, and with the usual setting spend a quarter of their time collecting garbage.
test: ## Run every test; needs no display and no C compiler
	GOGC=400 GOMEMLIMIT=2GiB go test -tags ci ./...

lint: system-packages
	go vet ./...
	GOOS=windows go vet -tags ci ./...
	golangci-lint run ./...

bench: ## Time a frame of every experiment, on our canvas and on gonum/plot's
	go test -tags ci -run '^$$' -bench Frame ./ui

package: system-packages ## Put an archive for this system in dist/
	bash .ci/package

package-windows: ## Put an archive for Windows in dist/, from Linux
	bash .ci/system-packages windows
	bash .ci/package windows

licences: ## Gather the libraries' licences after a change of go.mod
	bash .ci/licences >assets/licences/libraries.txt

system-packages:
	@bash .ci/system-packages build

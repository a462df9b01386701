// Release builds the archives that run without Go. From the top of a checkout:
//
//	go run ./cmd/internal/tools/release [-out dist] [OS/ARCH...]
//
// The version is that of the git tag, if the commit has one.
package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"debug/buildinfo"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/bluffsim/bluffsim/internal/version"
)

var systems = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64"}

// shipped lists what goes with the program, as patterns from the top of the checkout.
var shipped = []string{
	"README.md", "docs/*.md", "docs/img/*", "experiments/*.toml", "examples/*.py",
	"python/*.toml", "python/*.md", "python/src/bluffsim/*.py", "python/src/bluffsim/py.typed",
}

func main() {
	log.SetFlags(0)
	out := flag.String("out", "dist", "the `folder` for the archives")
	if flag.Parse(); flag.NArg() > 0 {
		systems = flag.Args()
	}
	if err := release(*out); err != nil {
		log.Fatal("release: ", err)
	}
}

func release(out string) error {
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, system := range systems {
		name, archive, err := build(system)
		if err != nil {
			return fmt.Errorf("%s: %w", system, err)
		}
		if err := os.WriteFile(filepath.Join(out, name), archive, 0o666); err != nil {
			return err
		}
		fmt.Println(filepath.Join(out, name))
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums.Bytes(), 0o666)
}

// build returns the archive for one system, and its file's name.
func build(system string) (name string, archive []byte, err error) {
	goos, arch, _ := strings.Cut(system, "/")
	program, info, err := compile(goos, arch)
	if err != nil {
		return "", nil, err
	}
	files := []file{{name: "simulate", content: program, runs: true}}
	for _, pattern := range shipped {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			content, err := os.ReadFile(path)
			if err != nil {
				return "", nil, err
			}
			files = append(files, file{name: filepath.ToSlash(path), content: content})
		}
	}
	notices, err := licences(info)
	if err != nil {
		return "", nil, err
	}
	files = append(files, file{name: "THIRD-PARTY.txt", content: notices})
	// Outside git the build knows no version.
	tag := cmp.Or(strings.TrimPrefix(info.Main.Version, "(devel)"), version.String())
	folder := strings.Join([]string{"bluffsim", tag, strings.Replace(goos, "darwin", "macos", 1), arch}, "-")
	if goos == "windows" {
		files[0].name += ".exe"
		archive, err = zipped(folder, files)
		return folder + ".zip", archive, err
	}
	archive, err = tarred(folder, files)
	return folder + ".tar.gz", archive, err
}

func compile(goos, arch string) ([]byte, *buildinfo.BuildInfo, error) {
	dir, err := os.MkdirTemp("", "release")
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }() // the system clears it otherwise
	path := filepath.Join(dir, "simulate")
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags=-s", "-o", path, "./cmd/simulate")
	// GOAMD64 is fixed, so that the archive runs on any processor whoever builds it.
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOAMD64=v1", "GOOS="+goos, "GOARCH="+arch), os.Stderr
	if err := cmd.Run(); err != nil {
		return nil, nil, err
	}
	program, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	info, err := buildinfo.Read(bytes.NewReader(program))
	return program, info, err
}

// licences gathers the notices that must go with the code of others in a program.
func licences(info *buildinfo.BuildInfo) ([]byte, error) {
	args := []string{"list", "-m", "-f", "{{.Path}} {{.Dir}}"}
	for _, module := range info.Deps {
		args = append(args, module.Path)
	}
	modules, err := exec.Command("go", args...).Output()
	if err != nil {
		return nil, err
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, err
	}
	var all bytes.Buffer
	for line := range strings.Lines("Go " + string(root) + string(modules)) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		for _, pattern := range []string{"LICEN*", "COPYING*", "NOTICE*"} {
			paths, _ := filepath.Glob(filepath.Join(dir, pattern))
			for _, path := range paths {
				if text, err := os.ReadFile(path); err == nil { // or it is a folder
					fmt.Fprintf(&all, "== %s, %s\n\n%s\n", module, filepath.Base(path), text)
				}
			}
		}
	}
	return all.Bytes(), nil
}

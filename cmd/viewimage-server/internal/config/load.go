package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"viewimage/server"
)

// Config is the settings in force.
type Config struct {
	Server server.Settings
	File   string        // the config file that was read, if any
	Text   func() string // the settings, as that file would have them
	HasCwd bool          // a flag or the file sets cwd
}

// Flags are the settings on a command line.
type Flags struct {
	set   *pflag.FlagSet
	file  string
	given options

	DefaultCwd string // stands for cwd if neither a flag nor the file sets it
}

// AddFlags defines the settings' flags in set.
func AddFlags(set *pflag.FlagSet) *Flags {
	f := &Flags{set: set, given: defaults()}
	set.StringVar(&f.file, "config", "",
		"TOML `FILE` of settings (default: $VIEWIMAGE_CONFIG, else viewimage/config.toml in the user's config folder)")
	f.given.bind(set)
	return f
}

// Load reads the config file afresh, and lays the parsed flags over it.
func (f *Flags) Load() (Config, error) {
	o := defaults()
	file, err := f.readFile(&o)
	if err != nil {
		return Config{}, err
	}
	if err := f.overlay(&o); err != nil {
		return Config{}, err
	}
	o.Cwd = cmp.Or(o.Cwd, f.DefaultCwd)
	_, limitInFile := file.line("max_file_bytes")
	o.fileLimitSet = limitInFile || f.set.Changed("max-file-bytes")
	settings, err := o.settings()
	if wrong, ok := errors.AsType[*keyError](err); ok {
		err = f.locate(wrong, file)
	}
	return Config{Server: settings, File: file.path, Text: o.text, HasCwd: o.Cwd != ""}, err
}

// Arguments spells the flags that gave c, for a process that starts in another
// folder, and without the variables that led to the config file.
func (f *Flags) Arguments(c Config) []string {
	arguments := []string{}
	if c.File != "" && !f.set.Changed("config") {
		arguments = append(arguments, "--config", absolute(".", c.File))
	}
	f.set.Visit(func(flag *pflag.Flag) {
		values := []string{flag.Value.String()}
		if repeated, ok := flag.Value.(pflag.SliceValue); ok {
			values = repeated.GetSlice()
		}
		for _, value := range values {
			if id, where, _ := strings.Cut(value, "="); flag.Name == "env" && !strings.Contains(where, "://") {
				value = id + "=" + forHost(where)
			} else if slices.Contains([]string{"config", "cwd", "root", "allow", "keep"}, flag.Name) {
				value = forHost(value)
			}
			if flag.Value.Type() == "bool" {
				arguments = append(arguments, "--"+flag.Name+"="+value)
			} else {
				arguments = append(arguments, "--"+flag.Name, value)
			}
		}
	})
	return arguments
}

// forHost makes a path absolute, unless it starts with one of the host's variables.
func forHost(path string) string {
	if strings.HasPrefix(path, "${") {
		return path
	}
	return absoluteFolder(".", path)
}

// readFile never looks in the working directory: the file can name programs.
func (f *Flags) readFile(o *options) (file, error) {
	if path := cmp.Or(f.file, os.Getenv("VIEWIMAGE_CONFIG")); path != "" {
		return parseFile(path, o)
	}
	if folder, err := os.UserConfigDir(); err == nil && filepath.IsAbs(folder) {
		path := filepath.Join(folder, "viewimage", "config.toml")
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
			f.file = path // if it vanishes, a reload must fail and not drop the policy
			return parseFile(path, o)
		}
	}
	return file{}, nil
}

// overlay sets again, on o, each flag that the command line has.
func (f *Flags) overlay(o *options) (err error) {
	target := pflag.NewFlagSet("", pflag.ContinueOnError)
	o.bind(target)
	target.VisitAll(func(flag *pflag.Flag) {
		given := f.set.Lookup(flag.Name)
		if values, repeated := given.Value.(pflag.SliceValue); repeated && given.Changed {
			err = errors.Join(err, flag.Value.(pflag.SliceValue).Replace(values.GetSlice()))
		} else if given.Changed {
			err = errors.Join(err, flag.Value.Set(given.Value.String()))
		}
	})
	return err
}

// keyError is a bad value. Its key is a dotted path, such as hooks.0.event.
type keyError struct {
	key, problem string
}

func (e *keyError) Error() string { return e.key + " " + e.problem }

func bad(key, format string, args ...any) error { return &keyError{key, fmt.Sprintf(format, args...)} }

// locate names the flag or the line that a bad value came from.
func (f *Flags) locate(e *keyError, in file) error {
	flag := strings.NewReplacer("_", "-", "roots", "root", "--", "").Replace(e.key)
	line, inFile := in.line(e.key)
	if replaced := f.set.Changed(flag) && flag != "deny" && flag != "allow"; replaced || !inFile {
		return fmt.Errorf("--%s %s", flag, e.problem)
	}
	return fmt.Errorf("%s: line %d: %s %s", in.path, line, e.key[strings.LastIndex(e.key, ".")+1:], e.problem)
}

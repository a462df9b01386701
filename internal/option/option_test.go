package option

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/bluffsim/bluffsim/internal/usage"
)

type rules map[string]any

func (r rules) Text(rule string) string { return fmt.Sprint(r[rule]) }

type Setup struct {
	Rules  rules    `option:"rule,table"`
	Agents []string `option:"agents,agents" help:"who plays"`
	Seed   *uint64  `option:"seed"`
	Unused string   `option:"unused"`
}

type config struct {
	Setup    `only:"rule,agents,seed" agents:"who is checked"`
	Games    int64         `option:"n" default:"40"`
	Retries  *int          `option:"retries" range:"0..9"`
	Alpha    float64       `option:"alpha" range:"..1000"`
	Wait     time.Duration `option:"wait"`
	Vary     []string      `option:"vary,table"`
	Out      string        `option:"out,path"`
	NoMoves  bool          `option:"no-moves"`
	Minimize bool          `option:"goal" choices:"max,min"`
}

func set(list List, settings ...string) error {
	for _, setting := range settings {
		key, text, _ := strings.Cut(setting, " ")
		if err := list.Lookup(key).Set(list.Lookup(key).Items(text)...); err != nil {
			return err
		}
	}
	return nil
}

func TestTextsBecomeFieldsAndTextsAgain(t *testing.T) {
	var c config
	list := Of(&c)
	err := set(list, "Rules Bones= 3", "agents a:as=b,,c, d", "seed 0", "n 1.5k", "retries 0", "alpha 0.5", "wait 2", "no_moves true", "goal MIN")
	want := config{Setup{rules{"bones": "3"}, []string{"a:as=b,c", "d"}, new(uint64(0)), ""}, 1500, new(0), 0.5, 2 * time.Second, nil, "", true, true}
	if err != nil || !reflect.DeepEqual(c, want) {
		t.Fatalf("got %+v, %v", c, err)
	}
	const flags = "--rule bones=3 --agents a:as=b,,c,d --seed 0 --n 1500 --retries 0 --alpha 0.5 --wait 2s --no-moves --goal min"
	if got := strings.Join(list.Flags(), " "); got != flags {
		t.Errorf("the flags are %s", got)
	}
	const study = "agents = ['a:as=b,c', 'd']\nseed = 0\nn = 1500\nretries = 0\nalpha = '0.5'\nwait = '2s'\nno_moves = true\ngoal = 'min'\n\n[rules]\nbones = 3\n"
	if got := list.TOML(); got != study {
		t.Errorf("the study is\n%s", got)
	}
	if list.Find("unused") != nil || list.Find("agents").Help != "who is checked" {
		t.Error("the tag of the embedded struct is ignored")
	}
}

func TestBadValuesNameTheirOption(t *testing.T) {
	for setting, want := range map[string]string{
		"n 0": "n must be a whole number from 1 to 1,000,000,000,000", "n 5,000": "write 5k", "retries 10": "from 0 to 9", "alpha 0": "above 0",
		"alpha NaN": "above 0", "wait 25h": "1ms to 24h", "seed -1": "2^64-1", "goal up": "one of max, min", "out ": "out is empty", "rule bones": "KEY=VALUE",
	} {
		err := set(Of(new(config)), setting)
		if field, _ := usage.Where(err); !usage.Is(err) || !strings.Contains(err.Error(), want) || !strings.HasPrefix(setting, field+" ") {
			t.Errorf("%s: got %v about %q, want %s", setting, err, field, want)
		}
	}
	if c := (config{}); Of(&c).Complete() != nil || c.Games != 40 {
		t.Errorf("the default is %d", c.Games)
	}
	if Of(&config{Games: -1}).Complete() == nil {
		t.Error("a Go program may give what nobody could type")
	}
}

func TestLaterValuesOverrideInheritedOnes(t *testing.T) {
	list := Of(new(config))
	err := set(list, "rule a=1", "rule b=1", "agents a,b", "vary x=1", "vary y=1")
	for _, o := range list {
		o.Inherit()
	}
	if err != nil || set(list, "rule a=2", "agents c", "agents d", "vary X=2", "vary z=2") != nil {
		t.Fatal("a value was refused")
	}
	if got := strings.Join(list.Flags(), " "); got != "--rule a=2 --rule b=1 --agents c,d --vary X=2 --vary y=1 --vary z=2" {
		t.Errorf("got %s", got)
	}
	if rule := list.Find("rule"); rule.Inherited("a") || !rule.Inherited("b") || rule.Set("a=3") == nil {
		t.Error("a rule that was overridden still counts as inherited")
	}
}

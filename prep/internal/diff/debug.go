package diff
import ("os";"fmt";"strconv")
func envf(n string,d float32) float32 { if v,err:=strconv.ParseFloat(os.Getenv(n),32);err==nil {return float32(v)}; return d }
var tuneK, tuneF = envf("K",3), envf("F",1.5)
func debugNoise(n *noise,k int){ if os.Getenv("DBG")!="" {fmt.Printf("noise n=%d floor %.1f reach %d %.3f\n",k,n.floor,n.reach,n.rates[:3])} }

# shellcheck shell=bash
printf '0,1,-1\n' >exported.csv
sortie tiles build exported.csv --empty -1 -o exported.json
[[ $(sed '/"visual"/q' exported.json | grep -c '"pos"') == 2 ]]
sortie tiles edit exported.csv --empty 0 --place 5,5 -o edited.json
[[ $(sed '/"visual"/q' edited.json | grep -c '"pos"') == 2 ]]
sortie tiles render exported.csv --empty -1 -o exported.png

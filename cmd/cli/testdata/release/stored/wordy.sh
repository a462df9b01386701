# Plays the first legal move, but now and then answers with something that is no move.
while read -r line; do
	case $line in
	*'"legal":["'*'"seed":'*7[,}]*) echo "let me see" ;;
	*'"legal":["'*)
		move=${line#*\"legal\":[\"}
		echo "${move%%\"*}"
		;;
	esac
done

/* A plain blackjack simulator, for benchmarks/lab_against_c.py to measure the lab against.
 *
 * It deals six decks under the default rules, to 75%, and every seat follows the chart. It reads a
 * seed, the rounds, the other players, the tags, the ramp and the chart, and prints the win a round.
 */
#include <math.h>
#include <stdint.h>
#include <stdio.h>

enum { STAND, HIT, DOUBLE, SPLIT, SURRENDER };
enum { DECKS = 6, SIZE = 52 * DECKS, CUT = SIZE * 3 / 4, MOST_HANDS = 4, MOST_SEATS = 6 };
enum { FIRST_TWO, AFTER_SPLIT, LONGER };

typedef struct {
    int first, second, hard, has_ace, cards;
    double stake;
} Hand;

typedef struct {
    Hand hands[MOST_HANDS];
    int held, has_surrendered;
} Seat;

static int shoe[SIZE], position, running, twice_the_tag[11];
static int chart[3][2][22][11], pairs[2][11][11];
static uint64_t state = 88172645463325252ULL;

static uint32_t below(uint32_t limit) {
    state ^= state << 13;
    state ^= state >> 7;
    state ^= state << 17;
    return ((state >> 32) * limit) >> 32;
}

static int draw(void) {
    int other = position + below(SIZE - position), card = shoe[other];
    shoe[other] = shoe[position];
    shoe[position++] = card;
    running += twice_the_tag[card];
    return card;
}

static void add(Hand *hand, int card) {
    if (hand->cards == 0) hand->first = card;
    if (hand->cards == 1) hand->second = card;
    hand->hard += card;
    hand->has_ace |= card == 1;
    hand->cards++;
}

static int is_soft(const Hand *hand) { return hand->has_ace && hand->hard <= 11; }
static int total(const Hand *hand) { return hand->hard + 10 * is_soft(hand); }
static int is_blackjack(const Seat *seat) {
    return seat->held == 1 && seat->hands[0].cards == 2 && total(seat->hands) == 21;
}

static void play(Seat *seat, Hand *hand, int up) {
    for (;;) {
        if (hand->cards == 1) add(hand, draw());
        int is_split = seat->held > 1;
        if (total(hand) >= 21 || (is_split && hand->first == 1)) return;
        int kind = hand->cards > 2 ? LONGER : is_split;
        int move = chart[kind][is_soft(hand)][total(hand)][up];
        if (kind != LONGER && hand->first == hand->second && seat->held < MOST_HANDS)
            move = pairs[kind][hand->first][up];
        if (move == SPLIT) {
            Hand half = {.stake = 1};
            add(&half, hand->first);
            *hand = seat->hands[seat->held++] = half;
            continue;
        }
        if (move == SURRENDER) seat->has_surrendered = 1;
        if (move == DOUBLE) hand->stake = 2;
        if (move == HIT || move == DOUBLE) add(hand, draw());
        if (move != HIT) return;
    }
}

/* Play a round, and give the last seat's result in bets. */
static double round_of(int players) {
    Seat seats[MOST_SEATS], *own = &seats[players - 1];
    Hand dealer = {0};
    for (Seat *seat = seats; seat <= own; seat++) {
        seat->hands[0] = (Hand){.stake = 1};
        seat->held = 1, seat->has_surrendered = 0;
    }
    for (int card = 0; card < 2; card++) {
        for (Seat *seat = seats; seat <= own; seat++) add(seat->hands, draw());
        add(&dealer, draw());
    }
    if (total(&dealer) == 21) return is_blackjack(own) ? 0 : -1;
    int is_contested = 0;
    for (Seat *seat = seats; seat <= own; seat++)
        for (Hand *hand = seat->hands; hand < seat->hands + seat->held; hand++) {
            play(seat, hand, dealer.first);
            is_contested |= total(hand) <= 21 && !seat->has_surrendered && !is_blackjack(seat);
        }
    while (is_contested && total(&dealer) < 17) add(&dealer, draw());
    if (own->has_surrendered) return -0.5;
    if (is_blackjack(own)) return 1.5;
    double result = 0;
    for (Hand *hand = own->hands; hand < own->hands + own->held; hand++) {
        int ours = total(hand), theirs = total(&dealer) > 21 ? 0 : total(&dealer);
        result += hand->stake * (ours > 21 || ours < theirs ? -1 : ours > theirs);
    }
    return result;
}

static int next_number(void) {
    int number;
    return scanf("%d", &number) == 1 ? number : 0;
}

int main(void) {
    state += 0x9E3779B97F4A7C15ULL * next_number();
    int rounds = next_number(), others = next_number(), imbalance = next_number();
    for (int card = 1; card <= 10; card++) twice_the_tag[card] = next_number();
    int ramp_from = next_number(), bets = next_number(), ramp[32];
    for (int place = 0; place < bets; place++) ramp[place] = next_number();
    for (int lines = next_number(); lines--;) {
        int kind = next_number(), pair = next_number(), soft = next_number(), sum = next_number();
        int *moves = pair ? pairs[kind][pair] : chart[kind][soft][sum];
        for (int up = 1; up <= 10; up++) moves[up] = next_number();
    }
    for (int card = 0; card < SIZE; card++) shoe[card] = card % 13 < 10 ? card % 13 + 1 : 10;
    double won = 0;
    position = CUT;
    for (int played = 0; played < rounds; played++) {
        if (position >= CUT) position = 0, running = 2 * imbalance * (1 - DECKS);
        double count = imbalance ? running / 2.0 : running * 26.0 / (SIZE - position);
        int place = (int)floor(count) - ramp_from;
        won += ramp[place < 0 ? 0 : place < bets ? place : bets - 1] * round_of(others + 1);
    }
    printf("%f\n", won / rounds);
    return 0;
}
